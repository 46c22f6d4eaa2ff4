// How Écho Labyrinthe looks. Places are in the field's pixels.

import { circle, prefersCalm, trace } from "../../viewer/pen.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{kind: "wander" | "patrol" | "chaser", x: number, y: number}} Enemy
 */

export const FIELD = 600;
export const PLAYER = "#bff6ff";
export const RING_SECONDS = 0.65;

const WALL = "#4a6a9e";
const TRAP = "#ff3b3b";
const EXIT = "#ffe9a0";
const ENEMY_COLOURS = { wander: "#ff9a2e", patrol: "#ff6ec7", chaser: "#ff3b3b" };

/** The field is painted at half its size and then enlarged, so that its pixels show. */
const COARSE_PIXEL = 2;
const coarse = Object.assign(document.createElement("canvas"), {
  width: FIELD / COARSE_PIXEL,
  height: FIELD / COARSE_PIXEL,
});

/**
 * @param {Pen} pen
 * @param {(coarsePen: Pen) => void} paint which is given a black field
 */
export function drawPixelated(pen, paint) {
  const coarsePen = /** @type {Pen} */ (coarse.getContext("2d", { alpha: false }));
  coarsePen.save();
  coarsePen.scale(1 / COARSE_PIXEL, 1 / COARSE_PIXEL);
  coarsePen.fillStyle = "#000";
  coarsePen.fillRect(0, 0, FIELD, FIELD);
  paint(coarsePen);
  coarsePen.restore();
  pen.imageSmoothingEnabled = false;
  pen.drawImage(coarse, 0, 0, FIELD, FIELD);
}

/**
 * @param {Pen} pen
 * @param {{row: number, column: number, kind: string, light: number}} cell with a light up to 1
 * @param {number} size of a cell
 */
export function drawCell(pen, { row, column, kind, light }, size) {
  // Whole pixels, or a seam would show between two walls.
  const edge = (/** @type {number} */ n) => Math.round((n * size) / COARSE_PIXEL) * COARSE_PIXEL;
  const [left, top] = [edge(column), edge(row)];
  const [width, height] = [edge(column + 1) - left, edge(row + 1) - top];
  pen.globalAlpha = light;
  if (kind === "#") {
    pen.fillStyle = WALL;
    pen.fillRect(left, top, width, height);
  } else if (kind === "x") {
    const inset = 4;
    pen.fillStyle = TRAP;
    pen.fillRect(left + inset, top + inset, width - 2 * inset, height - 2 * inset);
    drawCross(pen, left + width / 2, top + height / 2, size / 2 - 2 * inset);
  } else {
    pen.fillStyle = "#35507a";
    pen.fillRect(edge(column + 0.5), edge(row + 0.5), COARSE_PIXEL, COARSE_PIXEL);
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
function drawCross(pen, x, y, reach) {
  pen.strokeStyle = "#4a0000";
  pen.lineWidth = 3;
  for (const slope of [-1, 1]) {
    trace(
      pen,
      [-reach, reach].map((offset) => [x + offset, y + slope * offset]),
    );
    pen.stroke();
  }
}

/**
 * @param {Pen} pen
 * @param {number} at its x, and its y
 * @param {number} seconds
 */
export function drawExit(pen, at, seconds) {
  const reach = 24 + (prefersCalm() ? 0 : 5 * Math.sin(5 * seconds));
  const glow = pen.createRadialGradient(at, at, 4, at, at, reach);
  glow.addColorStop(0, `${EXIT}c0`);
  glow.addColorStop(1, `${EXIT}00`);
  pen.fillStyle = glow;
  circle(pen, at, at, reach);
  pen.fill();
  pen.fillStyle = EXIT;
  circle(pen, at, at, 8);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Enemy} enemy
 */
export function drawEnemy(pen, { kind, x, y }) {
  const corners = {
    patrol: [-6, -6, 6, -6, 6, 6, -6, 6],
    chaser: [0, -8, 8, 6, -8, 6],
  };
  if (kind === "wander") {
    circle(pen, x, y, 5.5);
  } else {
    pen.beginPath();
    const offsets = corners[kind];
    for (let i = 0; i < offsets.length; i += 2) pen.lineTo(x + offsets[i], y + offsets[i + 1]);
  }
  pen.fillStyle = ENEMY_COLOURS[kind];
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 */
export function drawPlayer(pen, x, y) {
  pen.fillStyle = PLAYER;
  circle(pen, x, y, 6);
  pen.fill();
  pen.fillStyle = "#fff";
  circle(pen, x, y - 11, 1.8);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {{x: number, y: number}} centre
 * @param {number} radius that the outer ring reaches
 * @param {number} seconds since the ping
 */
export function drawRings(pen, { x, y }, radius, seconds) {
  const part = seconds / RING_SECONDS;
  if (part >= 1) return;
  pen.strokeStyle = "#fff";
  for (const [share, width] of [
    [1, 3],
    [0.65, 2],
  ]) {
    pen.globalAlpha = share * (1 - part);
    pen.lineWidth = width;
    circle(pen, x, y, share * radius * (1 - (1 - part) ** 2));
    pen.stroke();
  }
  pen.globalAlpha = 1;
}
