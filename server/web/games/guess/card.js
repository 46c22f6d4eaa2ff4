// Devinette in the Arcade.

const GUESSES = [
  { text: "50 ↓", colour: "#b85200", lowest: 1, highest: 49 },
  { text: "25 ↑", colour: "#b85200", lowest: 26, highest: 49 },
  { text: "37 ✓", colour: "#14752f", lowest: 36, highest: 38 },
];

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  pen.fillStyle = "#f2f4ff";
  pen.fillRect(0, 0, 320, 180);
  pen.font = 'bold 26px system-ui, "DejaVu Sans", sans-serif';
  pen.textBaseline = "middle";
  for (const [row, { text, colour, lowest, highest }] of GUESSES.entries()) {
    const y = 42 + 48 * row;
    pen.fillStyle = colour;
    pen.fillText(text, 20, y);
    pen.fillStyle = "#d3d9f2";
    pen.fillRect(100, y - 10, 200, 20);
    pen.fillStyle = row === GUESSES.length - 1 ? colour : "#2447c5";
    pen.fillRect(98 + 2 * lowest, y - 10, 2 * (highest - lowest + 1), 20);
  }
}

/** @type {import("../../game_modules.js").CardModule["countBest"]} */
export const countBest = ({ scenes }) => [scenes.at(-1).score];

/** @param {number[]} best */
export function describeBest([points]) {
  const attempts = 11 - points;
  return `a win in ${attempts} ${attempts === 1 ? "attempt" : "attempts"}`;
}
