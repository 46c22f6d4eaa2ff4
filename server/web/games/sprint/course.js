// How the road, the obstacles and the stars look. Places are the course's own, with y up.

import { circle, noise, prefersCalm, TURN, trace } from "../../viewer/pen.js";
import { DEPTH, HEIGHT } from "./city.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{kind: keyof typeof PAINTERS, x: number, y: number, width: number,
 *   height: number}} Obstacle
 */

const EDGE = "#29e6ff";
const STEEL = "#59648a";
const WARNING = "#ffb13d";
const GOLD = "#ffe45c";

/**
 * The road runs from one x to another, broken by the pits.
 * @param {Pen} pen
 * @param {number} from
 * @param {number} to
 * @param {Obstacle[]} obstacles
 */
export function drawRoad(pen, from, to, obstacles) {
  const pits = obstacles.filter(({ kind }) => kind === "pit");
  const ends = [from, ...pits.flatMap(({ x, width }) => [x, x + width]), to];
  for (let index = 0; index < ends.length; index += 2) {
    const [left, right] = [ends[index], ends[index + 1]];
    /** @type {(colour: string, top: number, thickness: number) => void} */
    const band = (colour, top, thickness) => {
      pen.fillStyle = colour;
      pen.fillRect(left, top, Math.max(0, right - left), -thickness);
    };
    band("#0b0d1f", 0, DEPTH);
    band("#232a4d", 0, 0.5);
    band(`${EDGE}30`, 0.08, 0.28);
    band(EDGE, 0, 0.07);
    for (let x = Math.ceil(left / 2) * 2; x < right - 0.9; x += 2) {
      pen.fillStyle = "#161a36";
      pen.fillRect(x, -0.5, 0.25, 0.5 - DEPTH);
      pen.fillStyle = "#ff3df0aa";
      pen.fillRect(x + 0.3, -0.28, 0.6, -0.07);
    }
  }
}

/**
 * A line of light with a white core, which flickers.
 * @param {Pen} pen
 * @param {number[][]} ends
 * @param {string} colour
 * @param {number} seconds
 */
function drawBeam(pen, ends, colour, seconds) {
  const flicker = prefersCalm() ? 0.5 : noise(Math.floor(seconds * 24) + ends[0][0] + ends[0][1]);
  trace(pen, ends);
  pen.lineCap = "butt";
  for (const [style, width] of /** @type {const} */ ([
    [`${colour}44`, 0.24 + 0.14 * flicker],
    [colour, 0.09 + 0.04 * flicker],
    ["#ffffffdd", 0.035],
  ])) {
    pen.strokeStyle = style;
    pen.lineWidth = width;
    pen.stroke();
  }
}

/** @type {(pen: Pen, obstacle: Obstacle) => void} */
function drawCrates(pen, { x, width, height: side }) {
  for (let left = x; left < x + width - 0.01; left += side) {
    pen.fillStyle = "#b4bfdc";
    pen.fillRect(left + 0.01, 0, side - 0.02, side);
    pen.fillStyle = STEEL;
    pen.fillRect(left + 0.1, 0.1, side - 0.2, side - 0.2);
    pen.strokeStyle = "#b4bfdc";
    pen.lineWidth = 0.08;
    for (const [from, to] of [
      [0.1, side - 0.1],
      [side - 0.1, 0.1],
    ]) {
      trace(pen, [
        [left + 0.1, from],
        [left + side - 0.1, to],
      ]);
      pen.stroke();
    }
    pen.fillStyle = WARNING;
    pen.fillRect(left + side / 2 - 0.09, side / 2 - 0.09, 0.18, 0.18);
  }
}

/**
 * One beam between two posts.
 * @type {(pen: Pen, obstacle: Obstacle, seconds: number) => void}
 */
function drawLowLaser(pen, { x, y, width, height }, seconds) {
  const posts = [x, x + width];
  const level = y + height / 2;
  drawBeam(
    pen,
    posts.map((at) => [at, level]),
    "#ff2e4d",
    seconds,
  );
  for (const at of posts) {
    pen.fillStyle = "#b4bfdc";
    trace(pen, [
      [at - 0.17, 0],
      [at, level + 0.1],
      [at + 0.17, 0],
    ]);
    pen.fill();
    pen.fillStyle = "#ff8797";
    circle(pen, at, level, 0.13);
    pen.fill();
  }
}

/**
 * Three beams between two emitters that hang on cables.
 * @type {(pen: Pen, obstacle: Obstacle, seconds: number) => void}
 */
function drawHighLaser(pen, { x, y, width, height }, seconds) {
  const posts = [x, x + width];
  for (const share of [0.1, 0.5, 0.9]) {
    drawBeam(
      pen,
      posts.map((at) => [at, y + share * height]),
      "#ff3df0",
      seconds,
    );
  }
  for (const at of posts) {
    pen.fillStyle = STEEL;
    pen.fillRect(at - 0.025, y, 0.05, HEIGHT);
    pen.fillStyle = "#b4bfdc";
    pen.fillRect(at - 0.09, y - 0.04, 0.18, height + 0.08);
  }
}

/**
 * Upright beams that come down from a lintel, with a gap beneath them.
 * @type {(pen: Pen, obstacle: Obstacle, seconds: number) => void}
 */
function drawGate(pen, { x, y, width, height }, seconds) {
  const top = y + height;
  pen.fillStyle = "#59648a55";
  for (const at of [x - 0.3, x + width + 0.18]) pen.fillRect(at, 0, 0.12, top);
  for (const across of [0.08, 0.4, 0.72].filter((offset) => offset < width)) {
    drawBeam(
      pen,
      [top, y].map((level) => [x + across, level]),
      "#4dff88",
      seconds,
    );
  }
  pen.fillStyle = "#b4bfdc";
  pen.fillRect(x - 0.05, y, width + 0.1, 0.12);
  pen.fillRect(x - 0.35, top - 0.5, width + 0.7, 0.5);
  pen.fillStyle = "#0b6b32";
  trace(pen, [
    [x + 0.15, top - 0.1],
    [x + 0.65, top - 0.1],
    [x + 0.4, top - 0.42],
  ]);
  pen.fill();
}

/**
 * A glow from below, between two striped edges.
 * @type {(pen: Pen, obstacle: Obstacle) => void}
 */
function drawPit(pen, { x, width }) {
  const glow = pen.createLinearGradient(0, 0.3, 0, -DEPTH);
  glow.addColorStop(0, "#ff2e4d00");
  glow.addColorStop(1, "#ff5a2ee0");
  pen.fillStyle = glow;
  pen.fillRect(x, 0.3, width, -DEPTH - 0.3);
  pen.fillStyle = WARNING;
  for (const left of [x - 0.2, x + width]) {
    for (let top = 0; top > -DEPTH; top -= 0.4) pen.fillRect(left, top, 0.2, -0.22);
  }
}

const PAINTERS = {
  crate: drawCrates,
  "low laser": drawLowLaser,
  pit: drawPit,
  "high laser": drawHighLaser,
  gate: drawGate,
};

/**
 * @param {Pen} pen
 * @param {Obstacle} obstacle
 * @param {number} seconds
 */
export function drawObstacle(pen, obstacle, seconds) {
  pen.save();
  PAINTERS[obstacle.kind](pen, obstacle, seconds);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {{x: number, y: number}} star
 * @param {number} seconds
 */
export function drawStar(pen, { x, y }, seconds) {
  const facing = Math.cos(4 * seconds + x);
  const points = Array.from({ length: 10 }, (_, index) => {
    const [reach, angle] = [index % 2 ? 0.13 : 0.3, (index * TURN) / 10];
    return [
      x + reach * Math.sin(angle) * Math.max(0.2, Math.abs(facing)),
      y + reach * Math.cos(angle),
    ];
  });
  pen.fillStyle = `${GOLD}22`;
  circle(pen, x, y, 0.36);
  pen.fill();
  pen.fillStyle = facing > 0 ? GOLD : "#ffc13d";
  trace(pen, points);
  pen.fill();
}

/**
 * Sparks that fly out from a place and fade.
 * @param {Pen} pen
 * @param {{x: number, y: number, reach: number, count: number, colour?: string}} burst
 * @param {number} part of its life, from 0 to 1
 */
export function drawSparks(pen, { x, y, reach, count, colour = GOLD }, part) {
  if (part < 0 || part >= 1) return;
  pen.strokeStyle = colour;
  pen.lineWidth = 0.07;
  pen.globalAlpha = 1 - part;
  for (let spark = 0; spark < count; spark++) {
    const angle = ((spark + noise(spark)) * TURN) / count;
    const far = reach * (0.5 + 0.5 * noise(spark + 50)) * (1 - 0.75 * (1 - part) ** 2);
    const ends = [0.7 * far, far].map((out) => [
      x + out * Math.cos(angle),
      y + out * Math.sin(angle),
    ]);
    trace(pen, ends);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}
