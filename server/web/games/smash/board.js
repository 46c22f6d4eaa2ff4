// What the server sends of Draw To Smash, and what can be read from it.

import { trackEvents } from "../../viewer/film.js";

/**
 * An angle is in degrees, anticlockwise. A solid is a disc if it has a radius, and otherwise a box.
 * @typedef {{x: number, y: number, angle: number}} Pose
 * @typedef {Pose & {kind: string, moves: boolean, radius?: number, width?: number,
 *   height?: number}} Solid
 * @typedef {[x: number, y: number]} Point
 */

/**
 * @typedef {object} Stage
 * @property {number} level
 * @property {number} ink
 * @property {{x: number, y: number, radius: number, keepOut: number}} egg
 * @property {Solid[]} solids
 * @property {Point[]} shape of the drawing, around its centre; empty while there is none
 * @property {Point[]} solution empty for a player
 */

/**
 * @typedef {object} Scene
 * @property {"waiting" | "falling" | "bursting" | "finished"} phase
 * @property {number} attempt
 * @property {number} score
 * @property {string | null} lastAttempt
 * @property {Pose | null} drawing
 * @property {Pose[]} moving those of the solids that move, in their order
 * @property {number} knock the hardest new contact of this step
 * @property {number} blow the same, on the egg
 */

/**
 * @typedef {import("../../viewer/film.js").Run<Stage, Scene>} Run
 * @typedef {import("../../viewer/film.js").Moment<Stage, Scene>} Moment
 * @typedef {{kind: "drop" | "bump" | "smash" | "failure", step: number}} Event
 */

export const WIDTH = 9;
export const HEIGHT = 16;
export const STROKE_RADIUS = 0.12;
export const MOST_POINTS = 128;

/** A lighter blow is something resting on the egg. */
const LEAST_BUMP = 1.5;

/**
 * What happened between two scenes.
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Event["kind"] | undefined}
 */
export function findEvent(before, after) {
  if (before.phase === "bursting") return undefined;
  if (after.phase === "bursting") return "smash";
  if (after.phase !== "falling") return "failure";
  if (before.phase === "waiting") return "drop";
  return after.blow >= LEAST_BUMP && before.blow < LEAST_BUMP ? "bump" : undefined;
}

/**
 * @param {Run} run
 * @returns {() => Event[]}
 */
export function trackRun(run) {
  return trackEvents(run, (before, after, step) => {
    const kind = findEvent(before, after);
    return kind ? [{ kind, step }] : [];
  });
}

/**
 * A run of one scene, for the title and the Arcade.
 * @returns {Run}
 */
export function sampleRun() {
  /** @type {(kind: string, x: number, y: number, width: number, height: number, angle: number) => Solid} */
  const box = (kind, x, y, width, height, angle) => {
    return { kind, moves: false, x, y, width, height, angle };
  };
  const stage = {
    level: 0,
    ink: 0,
    egg: { x: 6.2, y: 2.55, radius: 0.55, keepOut: 0 },
    solids: [box("platform", 4.5, 1, 8.5, 2, 0), box("slope", 2.1, 3.1, 4.3, 0.3, -33)],
    shape: Array.from({ length: 40 }, (_, index) => {
      const [radius, angle] = [0.15 + index / 55, index / 3];
      return /** @type {Point} */ ([radius * Math.cos(angle), radius * Math.sin(angle)]);
    }),
    solution: [],
  };
  /** @type {Scene} */
  const scene = {
    phase: "falling",
    attempt: 1,
    score: 0,
    lastAttempt: null,
    drawing: { x: 1.7, y: 4.55, angle: 0 },
    moving: [],
    knock: 0,
    blow: 0,
  };
  return { step_seconds: 1 / 60, stage, scenes: [scene], stage_changes: [] };
}
