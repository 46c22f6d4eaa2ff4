// Plays one match on the big screen, and pauses between them.

import { el, fill } from "../../viewer/dom.js";
import { createPlaces } from "../../viewer/places.js";
import { playUnattended } from "../../viewer/viewer.js";

const RESULT_MS = 4000;

/**
 * Ends early if the signal is aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function rest(milliseconds, signal) {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, signal.aborted ? 0 : milliseconds);
    function wake() {
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    }
    signal.addEventListener("abort", wake);
  });
}

/**
 * Resolves once the room has had time to see how it ended.
 * @param {HTMLElement} stage
 * @param {{title: import("../../viewer/dom.js").Child[], film: import("../../viewer/film.js").Film,
 *   module: import("../../viewer/film.js").ReplayModule, longestSeconds: number}} showing
 * @param {AbortSignal} signal
 */
export async function project(stage, { title, film, module, longestSeconds }, signal) {
  const { element, ended } = playUnattended(film, module, longestSeconds, signal);
  // The places would give the ending away, so until then the list has only names and colours.
  const players =
    film.bots.length > 2 &&
    createPlaces({ bots: film.bots.map(({ name, colour }) => ({ name, colour })) });
  fill(stage, el("h2", {}, title), element, players);
  await ended;
  if (players) players.replaceWith(createPlaces(film));
  await rest(RESULT_MS, signal);
}
