// What is painted over the 3D picture: weapons' trails, the sparks of impacts, and health bars.

import { circle, clamp, noise, TURN, trace } from "../../viewer/pen.js";
import {
  ARENA,
  between,
  distance,
  FULL_HEALTH,
  HAND,
  poseAt,
  STEPS_A_SECOND,
  TIP,
} from "./body.js";

/**
 * @typedef {import("./body.js").Impact & {step: number, coins: number}} Event
 * @typedef {import("../../viewer/pen.js").Pen} Pen
 */

const TRAIL_STEPS = 7;
/** The speeds of a tip, in units a second, at which a trail appears and is at its brightest. */
const [TRAIL_FROM, TRAIL_FULL] = [7, 26];
const SPARK_STEPS = 14;
const SPARK_COLOURS = { bump: "#ffffff", clash: "#cfe8ff", hit: "#fff2b0", "head hit": "#ff4a3d" };
const BAR = { width: 1.4, height: 0.17, above: 0.65, edge: 0.035 };

/**
 * @param {Pen} pen
 * @param {import("./body.js").Run} run
 * @param {number} seat
 * @param {number} time
 * @param {string} colour
 */
export function paintTrail(pen, run, seat, time, colour) {
  pen.fillStyle = colour;
  let newer = poseAt(run, seat, time);
  for (let age = 0; age < TRAIL_STEPS; age++) {
    const older = poseAt(run, seat, time - age - 1);
    const speed = distance(older[TIP], newer[TIP]) * STEPS_A_SECOND;
    const strength = clamp((speed - TRAIL_FROM) / (TRAIL_FULL - TRAIL_FROM), 0, 1);
    pen.globalAlpha = 0.5 * strength * (1 - age / TRAIL_STEPS);
    trace(pen, [
      between(newer[HAND], newer[TIP], 0.25 + (0.75 * age) / TRAIL_STEPS),
      newer[TIP],
      older[TIP],
      between(older[HAND], older[TIP], 0.25 + (0.75 * (age + 1)) / TRAIL_STEPS),
    ]);
    pen.fill();
    newer = older;
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {Event} event
 * @param {number} time
 */
export function paintSparks(pen, { kind, x, y, step, damage }, time) {
  const age = (time - step) / SPARK_STEPS;
  if (age >= 1) return;
  const size = 0.55 + 0.05 * Math.min(damage, 30);
  const reach = size * Math.sqrt(0.15 + 0.85 * age);
  pen.strokeStyle = SPARK_COLOURS[kind];
  pen.lineWidth = 0.09 * size * (1 - age);
  const count = damage ? 10 : 6;
  for (let spark = 0; spark < count; spark++) {
    const angle = (TURN * (spark + noise(step + spark))) / count;
    const far = reach * (0.7 + 0.5 * noise(step - spark));
    trace(
      pen,
      [far * (0.3 + 0.7 * age), far].map((r) => [x + r * Math.cos(angle), y + r * Math.sin(angle)]),
    );
    pen.stroke();
  }
  if (!damage) return;
  pen.fillStyle = "#fff";
  circle(pen, x, y, 0.3 * size * (1 - age) ** 3);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {import("./body.js").Point} head
 * @param {number} health
 * @param {number} justLost which is shown in white
 */
export function paintHealthBar(pen, [x, y], health, justLost) {
  const { width, height, above, edge } = BAR;
  const left = clamp(x - width / 2, edge, ARENA.width - width - edge);
  const bottom = Math.min(y + above, ARENA.height - height - edge);
  pen.fillStyle = "#000b";
  pen.fillRect(left - edge, bottom - edge, width + 2 * edge, height + 2 * edge);
  /** @type {[string, number][]} */
  const layers = [
    ["#555", FULL_HEALTH],
    ["#fff", Math.min(health + justLost, FULL_HEALTH)],
    [`hsl(${(120 * health) / FULL_HEALTH} 90% 50%)`, health],
  ];
  for (const [colour, amount] of layers) {
    pen.fillStyle = colour;
    pen.fillRect(left, bottom, (width * amount) / FULL_HEALTH, height);
  }
}
