// A person's best result in each game, which is kept in the browser.

import { recall, remember } from "../../storage.js";
import { el } from "../../viewer/dom.js";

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
 * Keeps a result if it is the best so far, and tells whether it beat an earlier one.
 * @param {string} game
 * @param {number[]} result the points, and then the tie-breaks
 */
export function recordResult(game, result) {
  const best = bestOf(game);
  const lead = best && result.map((value, index) => value - best[index]).find(Boolean);
  const isBetter = (lead ?? 0) > 0;
  if (!best || isBetter) remember(keyOf(game), result);
  return isBetter;
}

/**
 * @param {string} game
 * @param {import("../../game_modules.js").CardModule} card
 * @param {boolean} [isNew]
 */
export function showBest(game, { describeBest = ([points]) => `${points}` }, isNew = false) {
  const best = bestOf(game);
  const label = isNew ? "Your new best: " : "Your best: ";
  return el(
    "p",
    { class: "best" },
    best ? [label, el("b", {}, describeBest(best))] : "No best yet",
  );
}
