// Spacewar in the Arcade.

import { drawMissile, drawShip, drawSky } from "./art.js";

const HULL = [
  [0, -16],
  [12, 16],
  [-12, 16],
];

/** @type {import("./replay.js").Stage} */
const STAGE = { width: 320, height: 180, frames: 0, stock: 0, sun: [160, 90, 14], hulls: [HULL] };

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  const ship = { shape: 0, burning: 1, isAlive: true, name: "" };
  drawSky(pen, STAGE, 0);
  drawShip(pen, STAGE, { ...ship, x: 70, y: 70, rot: 75, seat: 0 }, 0);
  drawShip(pen, STAGE, { ...ship, x: 262, y: 116, rot: 250, seat: 1 }, 0);
  for (const x of [130, 195]) {
    const trail = [0, 1, 2, 3, 4, 5, 6].map((age) => x - 5 * age);
    drawMissile(
      pen,
      STAGE,
      0,
      trail.map((at) => [at, 45 + (at - 190) ** 2 / 500]),
    );
  }
}
