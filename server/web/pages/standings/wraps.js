// Says that a game has results which wait to be revealed.

import { look } from "../../api.js";
import { el } from "../../viewer/dom.js";

const TOURNAMENTS_SEARCHED = 50;

/**
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<string>} empty if no leaderboard is hidden
 */
export async function describeWraps(game, signal) {
  /** @type {{tournaments: import("./tournaments.js").Tournament[]}} */
  const { tournaments } = await look("tournaments", { game, limit: TOURNAMENTS_SEARCHED }, signal);
  const wrapped = tournaments.filter(
    ({ hidden, superseded, state, kind }) =>
      hidden && !superseded && state !== "cancelled" && kind !== "knockout",
  );
  const latest = wrapped.find(({ kind, round }) => round || kind === "final") ?? wrapped[0];
  if (!latest) return "";
  const name = latest.kind === "final" ? "the final" : `tournament ${latest.tournament}`;
  const results = `The results of ${latest.round ?? name}`;
  return `${results} are under wraps until the organiser reveals them.`;
}

/**
 * An element that is hidden unless there are such results, and a function to update it.
 * @param {string} game
 * @param {AbortSignal} signal
 */
export function wrapsNote(game, signal) {
  const element = el("p", { class: "wraps", hidden: true });
  async function refresh() {
    const words = await describeWraps(game, signal);
    if (element.textContent !== words) element.textContent = words;
    element.hidden = !words;
  }
  refresh().catch(() => {}); // a later poll tries again
  return { element, refresh };
}
