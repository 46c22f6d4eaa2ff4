// The cyborg: a jointed figure that faces right, with its feet at the origin and y up.

import { circle, clamp, TURN, trace } from "../../viewer/pen.js";

/**
 * The height of the hip and how far forward it is, and then angles in radians: the trunk's from
 * upright, and each limb's two bones' from straight down. A positive angle is forward. The limbs
 * are the near leg, the far leg, the near arm and the far arm.
 * @typedef {number[]} Posture
 * @typedef {CanvasRenderingContext2D} Pen
 */

export const IMPLANT = "#3fb6ff";

const BONES = { leg: 0.43, arm: 0.28, trunk: 0.52, neck: 0.22 };

/** @type {Posture} */
const SLIDING = [0.17, 0, -1.1, 1.5, 1.45, 2.05, 0.75, -0.9, -1.5, 1.5, 2.2];
/** @type {Posture} */
const RISING = [0.84, 0, 0.15, 1.35, -0.2, -0.3, -0.9, -0.9, -0.2, 1.7, 2.6];
/** @type {Posture} */
const TUCKED = [0.62, -0.05, 0.45, 1.75, -0.5, 1.3, -1.1, -1.2, -0.6, 1.2, 1.9];
/** @type {Posture} */
const FALLING = [0.82, 0, 0.1, 0.75, 0.15, 0.1, -0.8, -1.5, -1.2, 1.6, 2.0];
/** @type {Posture} */
export const SPRAWLED = [0.14, 0, -1.5, 1.75, 1.3, 2.1, 1.0, -1.9, -1.5, 2.3, 1.6];

/**
 * @param {Posture} from
 * @param {Posture} to
 * @param {number} part
 */
export function blend(from, to, part) {
  return from.map((value, index) => value + (to[index] - value) * clamp(part, 0, 1));
}

/** @param {number} strides so far, where one is a step with each foot */
function running(strides) {
  const sides = [0, 0.5].map((lag) => (strides + lag) * TURN);
  const legs = sides.flatMap((phase) => {
    const thigh = 0.3 + 0.85 * Math.sin(phase);
    return [thigh, thigh - 1.05 - 0.85 * Math.cos(phase + 0.45)];
  });
  const arms = sides.flatMap((phase) => {
    const upper = -0.15 - 0.9 * Math.sin(phase);
    return [upper, upper + 1.55];
  });
  return [0.82 - 0.04 * Math.cos(2 * sides[0]), -0.08, 0.3, ...legs, ...arms];
}

/**
 * @param {{pose: string, yv: number}} runner
 * @param {number} strides
 * @returns {Posture}
 */
export function postureOf({ pose, yv }, strides) {
  if (pose === "running") return running(strides);
  if (pose === "sliding") return SLIDING;
  return blend(TUCKED, yv > 0 ? RISING : FALLING, Math.abs(yv) / 9);
}

/**
 * @param {number[]} start
 * @param {number} length of each bone
 * @param {number[]} angles
 */
function jointsOf(start, length, angles) {
  const joints = [start];
  for (const angle of angles) {
    const [x, y] = joints[joints.length - 1];
    joints.push([x + length * Math.sin(angle), y - length * Math.cos(angle)]);
  }
  return joints;
}

/**
 * @param {Pen} pen
 * @param {number[][]} points
 * @param {number} width
 * @param {string} colour
 */
function stroke(pen, points, width, colour) {
  trace(pen, points);
  pen.lineWidth = width;
  pen.strokeStyle = colour;
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {number[]} place
 * @param {number} radius
 */
function drawImplant(pen, [x, y], radius) {
  for (const [colour, scale] of /** @type {const} */ ([
    [`${IMPLANT}44`, 2.6],
    [IMPLANT, 1.2],
    ["#e6f8ff", 0.55],
  ])) {
    pen.fillStyle = colour;
    circle(pen, x, y, radius * scale);
    pen.fill();
  }
}

/**
 * @param {Pen} pen
 * @param {number[][]} joints
 * @param {number} width
 * @param {boolean} isNear
 */
function drawLimb(pen, [root, middle, end], width, isNear) {
  const suit = isNear ? "#aab2c2" : "#646c80";
  stroke(pen, [root, middle], width, suit);
  stroke(pen, [middle, end], width * 0.75, suit);
  stroke(pen, [blend(middle, end, 0.3), blend(middle, end, 0.75)], 0.035, IMPLANT);
  if (isNear) drawImplant(pen, middle, 0.035);
}

/**
 * @param {Pen} pen
 * @param {number[]} hip
 * @param {number[]} angles of the thigh and the shin
 * @param {boolean} isNear
 */
function drawLeg(pen, hip, angles, isNear) {
  const joints = jointsOf(hip, BONES.leg, angles);
  drawLimb(pen, joints, 0.18, isNear);
  stroke(pen, jointsOf(joints[2], 0.15, [angles[1] + 1.4]), 0.1, isNear ? "#e3e8f2" : "#828aa0");
}

/**
 * @param {Pen} pen
 * @param {Posture} posture
 */
export function drawRunner(pen, [hipY, hipX, lean, ...angles]) {
  const hip = [hipX, hipY];
  const upwards = [TURN / 2 - lean];
  const shoulder = jointsOf(hip, BONES.trunk, upwards)[1];
  const [headX, headY] = jointsOf(shoulder, BONES.neck, [TURN / 2 - 0.7 * lean])[1];
  const chest = blend(hip, shoulder, 0.8);

  drawLimb(pen, jointsOf(shoulder, BONES.arm, angles.slice(6, 8)), 0.12, false);
  drawLeg(pen, hip, angles.slice(2, 4), false);
  stroke(pen, [hip, chest], 0.23, "#8d96aa");
  stroke(pen, [blend(hip, shoulder, 0.55), blend(hip, shoulder, 0.88)], 0.31, "#8d96aa");
  stroke(pen, [blend(hip, shoulder, 0.1), chest], 0.04, IMPLANT);
  drawLeg(pen, hip, angles.slice(0, 2), true);

  pen.fillStyle = "#c6ccd9";
  circle(pen, headX, headY, 0.145);
  pen.fill();
  const visor = [0.02, 0.14].map((ahead) => [headX + ahead, headY + 0.015]);
  stroke(pen, visor, 0.17, `${IMPLANT}55`);
  stroke(pen, visor, 0.07, IMPLANT);
  drawLimb(pen, jointsOf(chest, BONES.arm, angles.slice(4, 6)), 0.12, true);
  drawImplant(pen, chest, 0.045);
}
