// The level that a person has reached, and the seed of their levels. All of a browser's tabs share
// it, so it is read afresh at every use.

import { recall, remember } from "../../storage.js";

/** @typedef {{level_seed: number, first_level: number}} Progress as rule options */

const KEY = "koth.smash.v1";
const MOST_SEED = 1e9;
const LAST_LEVEL = 100000;

/** Goes back to the first level, of a new series. */
export function resetProgress() {
  const progress = { level_seed: 1 + Math.floor(Math.random() * MOST_SEED), first_level: 1 };
  remember(KEY, progress);
  return progress;
}

/** @returns {Progress} */
export function currentProgress() {
  const { level_seed, first_level } = Object(recall(KEY));
  /** @type {(value: number, most: number) => boolean} */
  const isUpTo = (value, most) => Number.isInteger(value) && value >= 1 && value <= most;
  const isSound = isUpTo(level_seed, MOST_SEED) && isUpTo(first_level, LAST_LEVEL);
  return isSound ? { level_seed, first_level } : resetProgress();
}

/**
 * Moves on from a level that has been won, unless another tab has moved on or started afresh.
 * @param {Progress} won
 */
export function passLevel({ level_seed, first_level }) {
  const now = currentProgress();
  if (now.level_seed === level_seed && now.first_level === first_level)
    remember(KEY, { level_seed, first_level: first_level + 1 });
}
