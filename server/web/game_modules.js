// Loads one game's code and style. docs/game-pages.md says what a game's folder holds.

import { received } from "./errors.js";
import { addToHead } from "./libraries.js";
import { el } from "./viewer/dom.js";

/**
 * @param {string} pages the name of its folder
 * @param {AbortSignal} signal takes the game's style off the page again
 * @returns {Promise<import("./viewer/film.js").ReplayModule>}
 */
export async function loadReplayModule(pages, signal) {
  const module = await received(import(`./games/${pages}/replay.js`));
  signal.throwIfAborted();
  const style = new URL(`games/${pages}/style.css`, import.meta.url);
  if (module.hasStyle) await addStyle(style.href, signal);
  return module;
}

/**
 * @param {string} pages the name of its folder
 * @returns {Promise<import("./live/host.js").PlayModule>}
 */
export function loadPlayModule(pages) {
  return received(import(`./games/${pages}/play.js`));
}

/**
 * What games/GAME/card.js exports.
 * @typedef {object} CardModule
 * @property {(pen: CanvasRenderingContext2D, title: string) => void} drawPicture 320 units wide
 *   and 180 high
 * @property {(run: import("./viewer/film.js").Run, seat: number) => number[]} [countBest] the
 *   points and tie-breaks that a person has earned so far. With no points, they make no best
 * @property {(best: number[]) => string} [describeBest] given the points and then the tie-breaks
 */

/**
 * @param {string} pages the name of its folder
 * @returns {Promise<CardModule>}
 */
export function loadCardModule(pages) {
  return received(import(`./games/${pages}/card.js`));
}

/**
 * @param {string} href
 * @param {AbortSignal} signal
 */
async function addStyle(href, signal) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  const link = el("link", { rel: "stylesheet", href });
  signal.addEventListener("abort", () => link.remove());
  await addToHead(link);
}
