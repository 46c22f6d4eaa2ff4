// A bout's clock, and how it was decided.

import { STEPS_A_SECOND } from "./body.js";

/** @typedef {import("./body.js").Run} Run */

export const BOUT_STEPS = 60 * STEPS_A_SECOND;

/** @param {import("./body.js").Scene} scene */
export function isKnockout({ fighters }) {
  return fighters.some(({ health }) => health === 0);
}

/**
 * The clock stops at a knockout, though the fall is still played.
 * @param {Run} run
 * @param {number} step
 */
export function stepsLeft({ scenes }, step) {
  return BOUT_STEPS - (isKnockout(scenes[step]) ? scenes.findIndex(isKnockout) : step);
}

/**
 * The health of the fighter in a seat, and then their opponent's.
 * @param {import("./body.js").Scene} scene
 * @param {number} seat
 */
export function healthsOf({ fighters }, seat) {
  return [fighters[seat].health, fighters[1 - seat].health];
}
