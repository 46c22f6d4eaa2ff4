// How Pac-Man and the ghosts look. A figure is drawn about the origin, in tiles.

import { circle, clamp, pixel, TURN, trace, write } from "../../viewer/pen.js";
import { OFFSETS } from "./headings.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const YELLOW = "#ffe23f";

const GHOST_COLOURS = ["#ff4545", "#ffb8ff", "#3fe9ff", "#ffb347"];
const FRIGHT_BLUE = "#2f45ff";
const RADIUS = 0.66;

/**
 * His mouth opens and shuts with his position, not with time, so it stops when he does.
 * @param {Pen} pen
 * @param {number[]} figure
 */
export function drawHero(pen, [x, y, heading]) {
  const [dx, dy] = OFFSETS[heading];
  const gape = 0.05 + 0.75 * Math.abs(Math.cos(((x + y) * TURN) / 2));
  pen.rotate(Math.atan2(dy, dx));
  pen.beginPath();
  pen.moveTo(-0.18, 0);
  pen.arc(0, 0, RADIUS, gape, TURN - gape);
  pen.fillStyle = YELLOW;
  pen.fill();
}

/**
 * Each mode has a face: asleep at home, wide-eyed in Scatter, scowling in Chase, and so on.
 * @param {Pen} pen
 * @param {{index: number, heading: number, mode: string, isEnding: boolean, seconds: number}} look
 */
export function drawGhost(pen, { index, heading, mode, isEnding, seconds }) {
  pen.lineWidth = 0.11;
  if (mode === "frightened") {
    drawSheet(pen, isEnding ? "#f4f4ff" : FRIGHT_BLUE, seconds);
    drawFright(pen, isEnding ? "#ff4545" : "#ffd9b8");
    return;
  }
  if (mode !== "eaten") drawSheet(pen, GHOST_COLOURS[index], seconds);
  const [dx, dy] = OFFSETS[heading];
  pen.strokeStyle = "#02030a";
  for (const side of [-1, 1]) {
    const [x, y] = [0.26 * side + 0.06 * dx, -0.12 + 0.06 * dy];
    pen.beginPath();
    if (mode === "home") {
      pen.arc(x, y, 0.15, 0, TURN / 2);
      pen.stroke();
      continue;
    }
    pen.ellipse(x, y, 0.19, 0.24, 0, 0, TURN);
    pen.fillStyle = "#fff";
    pen.fill();
    circle(pen, x + 0.09 * dx, y + 0.11 * dy, 0.11);
    pen.fillStyle = "#1a2bd6";
    pen.fill();
    if (mode !== "chase") continue;
    pen.beginPath();
    pen.moveTo(x - 0.19 * side, y - 0.12);
    pen.lineTo(x + 0.17 * side, y - 0.3);
    pen.stroke();
  }
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} seconds
 */
function drawSheet(pen, colour, seconds) {
  const phase = Math.floor(seconds * 4) % 2;
  pen.beginPath();
  pen.arc(0, 0, RADIUS, TURN / 2, 0);
  for (let point = 0; point <= 6; point++) {
    pen.lineTo(RADIUS * (1 - point / 3), RADIUS - 0.22 * ((point + phase) % 2));
  }
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 */
function drawFright(pen, colour) {
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
  for (const x of [-0.32, 0.12]) pen.fillRect(x, -0.26, 0.2, 0.2);
  const mouth = Array.from({ length: 7 }, (_, at) => [0.14 * (at - 3), at % 2 ? 0.14 : 0.28]);
  trace(pen, mouth);
  pen.lineWidth = 0.08;
  pen.stroke();
}

/**
 * A target that is out of view is shown at the edge, with a dotted ring.
 * @param {Pen} pen
 * @param {import("./replay.js").View} view
 * @param {number[]} ghost
 * @param {number} index
 * @param {string} initial
 */
export function drawTarget(pen, view, [x, y, , , targetX, targetY], index, initial) {
  const left = clamp(targetX, view.left, view.left + view.width - 1);
  const top = clamp(targetY, view.top, view.top + view.height - 1);
  const dot = pixel(pen);
  pen.save();
  pen.strokeStyle = GHOST_COLOURS[index];
  pen.lineWidth = 1.5 * dot;
  pen.setLineDash([2 * dot, 4 * dot]);
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(left, top);
  pen.stroke();
  if (left === targetX && top === targetY) pen.setLineDash([]);
  circle(pen, left, top, 0.5);
  pen.fillStyle = "#02030acc";
  pen.fill();
  pen.stroke();
  pen.fillStyle = GHOST_COLOURS[index];
  write(pen, initial, left, top, 0.75 / dot);
  pen.restore();
}

/**
 * He folds away where he was caught.
 * @param {Pen} pen
 * @param {number[]} place
 * @param {number} part from 0 to 1
 */
export function drawCatch(pen, [x, y], part) {
  const gape = (TURN / 2) * (0.3 + 0.7 * part);
  pen.save();
  pen.translate(x, y);
  pen.fillStyle = YELLOW;
  pen.strokeStyle = YELLOW;
  pen.globalAlpha = 1 - part;
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.arc(0, 0, RADIUS, gape - TURN / 4, 0.75 * TURN - gape);
  pen.fill();
  pen.lineWidth = 0.12;
  pen.beginPath();
  for (let ray = 0; ray < 10; ray++) {
    pen.rotate(TURN / 10);
    pen.moveTo(0.95 + part, 0);
    pen.lineTo(1.3 + part, 0);
  }
  pen.stroke();
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {number[]} place
 * @param {number} points for a ghost
 * @param {number} part from 0 to 1
 */
export function drawPoints(pen, [x, y], points, part) {
  pen.fillStyle = "#4de1ff";
  write(pen, String(points), x, y - 0.6 - part, 0.9 / pixel(pen));
}
