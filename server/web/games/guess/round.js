// Reads a round from a scene. engine/games/guess/view.h says what a scene holds.

/**
 * @typedef {"high" | "low" | "right" | "none"} Hint
 * @typedef {{lowest: number, highest: number, attempts: number, rounds: number}} Stage
 * @typedef {{round: number, score: number, guesses: number[], hint: Hint,
 *   secret: number | null}} Scene
 */

/**
 * `lowest` and `highest` bound the numbers that were still possible after it.
 * @typedef {{guess: number, hint: Hint, lowest: number, highest: number}} Attempt
 */

/**
 * @param {Stage} stage
 * @param {Scene} scene a spectator's, which has the secret
 * @returns {Attempt[]}
 */
export function readRound({ lowest, highest }, { guesses, secret }) {
  return guesses.map((guess) => {
    const hint = hintFor(guess, secret);
    if (hint === "high") highest = Math.min(highest, guess - 1);
    if (hint === "low") lowest = Math.max(lowest, guess + 1);
    if (hint === "right") [lowest, highest] = [guess, guess];
    return { guess, hint, lowest, highest };
  });
}

/**
 * @param {number} guess 0 for an attempt that was not a valid number
 * @param {number | null} secret
 * @returns {Hint}
 */
function hintFor(guess, secret) {
  if (guess === 0 || secret === null) return "none";
  if (guess === secret) return "right";
  return guess > secret ? "high" : "low";
}
