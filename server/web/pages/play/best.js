// A person's best result in each game, which is kept in the browser.

import { recall, remember } from "../../storage.js";
import { el } from "../../viewer/dom.js";
import { count } from "../standings/words.js";

/** @typedef {import("../../game_modules.js").CardModule} CardModule */

/** @param {string} game */
function keyOf(game) {
  return `koth.best.v1.${game}`;
}

/**
 * @param {string} game
 * @returns {number[] | null} the points, and then the tie-breaks
 */
export function bestOf(game) {
  const best = recall(keyOf(game));
  return Array.isArray(best) && best.length > 0 && best.every(Number.isFinite) ? best : null;
}

/**
 * By a card's own count, a result with no points is a failure.
 * @param {number[]} result
 * @param {CardModule} card
 */
function isEarned([points], { countBest }) {
  return !countBest || points > 0;
}

/**
 * What a game that has stopped is worth, or null if it earned nothing. Unless its card has a way to
 * count it, it must have been played to its end, and won if there were opponents.
 * @param {import("../../live/live.js").Live} live
 * @param {CardModule} card
 */
export function resultOf({ run, seat, names, ending }, card) {
  const counted = card.countBest?.(run, seat);
  if (counted) return isEarned(counted, card) ? counted : null;
  const counts = ending?.error === null && (names.length === 1 || ending.winner === seat);
  return counts ? [ending.scores[seat], ...ending.tie_breaks[seat]] : null;
}

/**
 * Keeps a result if it is the best so far.
 * @param {string} game
 * @param {number[]} result the points, and then the tie-breaks
 */
export function recordResult(game, result) {
  const best = bestOf(game);
  const lead = best && result.map((value, index) => value - best[index]).find(Boolean);
  if (!best || (lead ?? 0) > 0) remember(keyOf(game), result);
}

/**
 * @param {string} game
 * @param {CardModule} card
 * @param {number[] | null} [earlier] the best before the last game. Today's is new if it reads
 *   differently
 */
export function showBest(game, card, earlier) {
  const { describeBest = ([points]) => count(points, "point") } = card;
  const best = bestOf(game);
  if (!best || !isEarned(best, card)) return el("p", { class: "best" }, "No best yet");
  const isNew = earlier && describeBest(earlier) !== describeBest(best);
  const label = isNew ? "Your new best: " : "Your best: ";
  return el("p", { class: "best" }, label, el("b", {}, describeBest(best)));
}
