// Draw To Smash in the Arcade. It is painted flat, so that the Arcade need not load Three.js.

import { circle, TURN, trace } from "../../viewer/pen.js";
import { COLOURS, SOLID_COLOURS } from "./colours.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** The most that one level scores. */
const LEVEL_POINTS = 1000;

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  Object.assign(pen, { fillStyle: COLOURS.paper, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, 320, 180);
  pen.fillStyle = COLOURS.rule;
  for (let at = 8; at < 320; at += 16) {
    pen.fillRect(at, 0, 1, 180);
    pen.fillRect(0, at, 320, 1);
  }
  paintBar(
    pen,
    [
      [10, 84],
      [160, 148],
    ],
    SOLID_COLOURS.slope,
  );
  paintBar(
    pen,
    [
      [196, 44],
      [310, 58],
    ],
    SOLID_COLOURS.roof,
  );
  const spiral = Array.from({ length: 42 }, (_, index) => {
    const [radius, angle] = [4 + 0.7 * index, index / 3];
    return [92 + radius * Math.cos(angle), 80 + radius * Math.sin(angle)];
  });
  paintBar(pen, spiral, COLOURS.clay);
  pen.fillStyle = COLOURS.mortar;
  pen.fillRect(0, 148, 320, 32);
  pen.fillStyle = "#e04a26";
  for (let x = -36; x < 320; x += 36) {
    pen.fillRect(x, 149, 34, 14);
    pen.fillRect(x + 18, 165, 34, 14);
  }
  pen.translate(246, 116);
  paintEgg(pen);
}

/**
 * @param {Pen} pen
 * @param {number[][]} points
 * @param {string} colour
 */
function paintBar(pen, points, colour) {
  trace(pen, points);
  Object.assign(pen, { strokeStyle: COLOURS.outline, lineWidth: 11 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: 7 }).stroke();
}

/** @param {Pen} pen */
function paintEgg(pen) {
  /** @param {string} fillStyle */
  function finish(fillStyle) {
    Object.assign(pen, { fillStyle, strokeStyle: COLOURS.outline, lineWidth: 2 }).fill();
    pen.stroke();
  }
  for (const side of [-1, 1]) {
    trace(pen, [
      [7 * side, -29],
      [23 * side, -44],
      [19 * side, -20],
    ]);
    finish(COLOURS.horn);
  }
  pen.beginPath();
  pen.ellipse(0, 0, 26, 32, 0, 0, TURN);
  finish(COLOURS.egg);
  for (const side of [-1, 1]) {
    circle(pen, 10 * side, -4, 7);
    finish("#fff");
    circle(pen, 10 * side - 3, -3, 2);
    finish(COLOURS.outline);
    trace(pen, [
      [3 * side, -8],
      [18 * side, -16],
    ]);
    Object.assign(pen, { lineWidth: 4 }).stroke();
  }
  pen.beginPath();
  pen.arc(0, 23, 11, 0.6 * TURN, 0.9 * TURN);
  pen.stroke();
}

/**
 * A live game is one level. Those before it count in full.
 * @param {import("./board.js").Run} run
 */
export function countBest({ stage, scenes }) {
  const { score } = scenes[scenes.length - 1];
  return [score > 0 ? LEVEL_POINTS * (stage.level - 1) + score : 0];
}

/** @param {number[]} best */
export function describeBest([points]) {
  const levels = Math.ceil(points / LEVEL_POINTS);
  return `${levels} ${levels === 1 ? "level" : "levels"}`;
}
