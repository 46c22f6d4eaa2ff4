// The four headings, in the order in which a scene numbers them.

export const DIRECTIONS = ["up", "left", "down", "right"];
export const OFFSETS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];
