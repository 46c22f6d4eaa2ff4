// The shape of a fighter, and where its joints are at a moment.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{health: number, coins: number, joints: number[]}} Fighter
 * @typedef {{kind: "bump" | "clash" | "hit" | "head hit", seat: number, x: number, y: number,
 *   speed: number, damage: number}} Impact
 * @typedef {{step: number, fighters: Fighter[], impacts: Impact[]}} Scene
 * @typedef {{weapon: "sword" | "pistol"}} Stage
 * @typedef {import("../../viewer/film.js").Run<Stage, Scene>} Run
 * @typedef {import("../../viewer/film.js").Moment<Stage, Scene>} Moment
 */

export const ARENA = { width: 16, height: 9 };
export const STEPS_A_SECOND = 60;
export const FULL_HEALTH = 100;
export const COLOURS = ["#FF8C00", "#0000FF"];

export const [HEAD, TORSO, HIP, ELBOW, HAND, TIP] = [0, 1, 2, 3, 4, 5];
const [FREE_ELBOW, FREE_HAND, FRONT_KNEE, FRONT_FOOT, BACK_KNEE, BACK_FOOT] = [6, 7, 8, 9, 10, 11];
export const JOINT_COUNT = 12;

export const RADII = { head: 0.36, trunk: 0.19, limb: 0.11 };
export const LENGTHS = { trunk: 0.85, arm: 0.5, leg: 0.58, sword: 1.9, pistol: 1.1 };

/** Each from its outer joint. At a knockout, those that end at the trunk come off it. */
export const LIMBS = [
  { from: ELBOW, to: TORSO, length: LENGTHS.arm },
  { from: HAND, to: ELBOW, length: LENGTHS.arm },
  { from: FREE_ELBOW, to: TORSO, length: LENGTHS.arm },
  { from: FREE_HAND, to: FREE_ELBOW, length: LENGTHS.arm },
  { from: FRONT_KNEE, to: HIP, length: LENGTHS.leg },
  { from: FRONT_FOOT, to: FRONT_KNEE, length: LENGTHS.leg },
  { from: BACK_KNEE, to: HIP, length: LENGTHS.leg },
  { from: BACK_FOOT, to: BACK_KNEE, length: LENGTHS.leg },
];

/** A fighter on guard at the left, in the order of the joints. */
const ON_GUARD = [
  [2.75, 2.47],
  [2.7, 1.97],
  [2.55, 1.13],
  [3.18, 1.84],
  [3.5, 2.22],
  [4.5, 3.84],
  [2.22, 1.84],
  [2.0, 2.29],
  [2.95, 0.7],
  [2.95, 0.12],
  [2.27, 0.62],
  [1.98, 0.12],
];

/**
 * A run of one scene, in which the two face each other.
 * @returns {Run}
 */
export function posedRun() {
  const fighters = [ON_GUARD, ON_GUARD.map(([x, y]) => [ARENA.width - x, y])].map((points) => ({
    health: FULL_HEALTH,
    coins: 0,
    joints: points.flat(),
  }));
  const scenes = [{ step: 0, fighters, impacts: [] }];
  return {
    step_seconds: 1 / STEPS_A_SECOND,
    stage: { weapon: "sword" },
    scenes,
    stage_changes: [],
  };
}

/**
 * @param {Fighter} fighter
 * @param {number} joint
 * @returns {Point}
 */
export function jointOf({ joints }, joint) {
  return [joints[2 * joint], joints[2 * joint + 1]];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
export function between([x, y], to, share) {
  return [x + (to[0] - x) * share, y + (to[1] - y) * share];
}

/** @type {(from: Point, to: Point) => number} */
export const distance = ([x, y], to) => Math.hypot(to[0] - x, to[1] - y);

/** @type {(from: Point, to: Point) => number} */
export const angleOf = ([x, y], to) => Math.atan2(to[1] - y, to[0] - x);

/**
 * A fighter's joints at any time, between steps too. Outside the run they are as at its nearer end.
 * @param {Run} run
 * @param {number} seat
 * @param {number} time in steps
 */
export function poseAt({ scenes }, seat, time) {
  const step = Math.floor(time);
  const [now, next] = [step, step + 1].map(
    (index) => scenes[Math.max(0, Math.min(index, scenes.length - 1))].fighters[seat],
  );
  return Array.from({ length: JOINT_COUNT }, (_, joint) =>
    between(jointOf(now, joint), jointOf(next, joint), time - step),
  );
}
