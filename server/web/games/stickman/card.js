// Stickman Fight in the Arcade. It is flat, so that the Arcade need not load Three.js.

import { lastStep } from "../../viewer/film.js";
import { circle, trace } from "../../viewer/pen.js";
import {
  COLOURS,
  FULL_HEALTH,
  HAND,
  HEAD,
  HIP,
  LIMBS,
  poseAt,
  posedRun,
  RADII,
  STEPS_A_SECOND,
  TIP,
  TORSO,
} from "./body.js";
import { BOUT_STEPS, healthsOf, stepsLeft } from "./bout.js";

/** Card units to one of the arena's. */
const SCALE = 40;
const EDGES = ["#ffe0b0", "#9db8ff"];

/**
 * @param {import("../../viewer/pen.js").Pen} pen
 * @param {import("./body.js").Point[]} pose
 * @param {string} colour
 * @param {number} swelling added to every radius
 */
function paintBody(pen, pose, colour, swelling) {
  pen.strokeStyle = pen.fillStyle = colour;
  for (const { from, to } of [...LIMBS, { from: TORSO, to: HIP }]) {
    pen.lineWidth = 2 * ((from === TORSO ? RADII.trunk : RADII.limb) + swelling);
    trace(pen, [pose[from], pose[to]]);
    pen.stroke();
  }
  circle(pen, ...pose[HEAD], RADII.head + swelling);
  pen.fill();
}

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  const gradient = pen.createLinearGradient(0, 0, 0, 180);
  gradient.addColorStop(0, "#000");
  gradient.addColorStop(1, "#8b0000");
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 320, 180);
  pen.lineCap = "round";
  const pose = poseAt(posedRun(), 0, 0);
  for (const [seat, facing] of [1, -1].entries()) {
    pen.save();
    // The swords cross in the middle of the card.
    pen.transform(facing * SCALE, 0, 0, -SCALE, 160 - facing * 4.1 * SCALE, 172);
    pen.strokeStyle = "#d8dce4";
    pen.lineWidth = 0.16;
    trace(pen, [pose[HAND], pose[TIP]]);
    pen.stroke();
    paintBody(pen, pose, EDGES[seat], 0.035);
    paintBody(pen, pose, COLOURS[seat], 0);
    pen.restore();
  }
}

/**
 * A win on time is worth the health that is left. A knockout is worth more than any of those, and
 * the sooner the more.
 * @param {import("./body.js").Run} run
 * @param {number} seat
 */
export function countBest(run, seat) {
  const step = lastStep(run);
  const [mine, theirs] = healthsOf(run.scenes[step], seat);
  if (mine <= theirs) return [0];
  if (theirs === 0) return [FULL_HEALTH + stepsLeft(run, step)];
  return [step === BOUT_STEPS ? mine : 0];
}

/** @param {number[]} best */
export function describeBest([points]) {
  if (points <= FULL_HEALTH) return `${points} health left`;
  const seconds = (BOUT_STEPS - (points - FULL_HEALTH)) / STEPS_A_SECOND;
  return `a knockout in ${seconds.toFixed(1)} s`;
}
