// Pac-Man in the Arcade.

import { circle } from "../../viewer/pen.js";
import { drawGhost, drawHero } from "./art.js";

const TILE = 32;
const RIGHT = 3;

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  pen.scale(TILE, TILE);
  pen.translate(0, 90 / TILE);
  pen.strokeStyle = "#3d5bff";
  pen.lineWidth = 0.1;
  pen.beginPath();
  for (const left of [-1, 5.5]) {
    for (const top of [-2.2, 1.1]) pen.roundRect(left, top, left < 0 ? 4.7 : 6, 1.1, 0.4);
  }
  pen.stroke();
  pen.fillStyle = "#ffd9b0";
  for (const x of [7.6, 8.4, 9.3]) {
    circle(pen, x, 0, x > 9 ? 0.28 : 0.1);
    pen.fill();
  }
  for (const index of [0, 1, 2]) {
    pen.save();
    pen.translate(4.2 - 1.55 * index, 0);
    drawGhost(pen, { index, heading: RIGHT, mode: "chase", isEnding: false, seconds: 0 });
    pen.restore();
  }
  pen.translate(6.5, 0);
  drawHero(pen, [0, 0, RIGHT]);
}

/** @type {import("../../game_modules.js").CardModule["countBest"]} */
export const countBest = ({ scenes }) => [scenes.at(-1).score];
