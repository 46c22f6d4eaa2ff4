// The colours of Draw To Smash.

export const COLOURS = {
  paper: "#ffffff",
  rule: "#bfe0f7",
  outline: "#2b2140",
  clay: "#2fd645",
  trail: "#1fae35",
  egg: "#ffd91a",
  yolk: "#ffa600",
  horn: "#f0232b",
  mortar: "#f7dfc0",
};

/** @type {Record<string, string>} */
export const SOLID_COLOURS = {
  ledge: "#2f9bff",
  slope: "#2f9bff",
  roof: "#a45cff",
  wall: "#a45cff",
  peg: "#ff4fa3",
  boulder: "#9aa3b5",
  seesaw: "#ff9f1c",
};
