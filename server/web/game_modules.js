// Loads one game's code and style. docs/game-pages.md says what a game's folder holds.

import { received } from "./errors.js";
import { addToHead } from "./libraries.js";
import { el } from "./viewer/dom.js";

/**
 * @param {string} game
 * @param {AbortSignal} signal takes the game's style off the page again
 * @returns {Promise<import("./viewer/film.js").ReplayModule>}
 */
export async function loadReplayModule(game, signal) {
  const module = await received(import(`./games/${game}/replay.js`));
  signal.throwIfAborted();
  const style = new URL(`games/${game}/style.css`, import.meta.url);
  if (module.hasStyle) await addStyle(style.href, signal);
  return module;
}

/**
 * @param {string} game
 * @returns {Promise<import("./live/host.js").PlayModule>}
 */
export function loadPlayModule(game) {
  return received(import(`./games/${game}/play.js`));
}

/**
 * What games/GAME/card.js exports.
 * @typedef {object} CardModule
 * @property {(pen: CanvasRenderingContext2D) => void} drawPicture 320 units wide and 180 high
 * @property {(best: number[]) => string} [describeBest] given the points and then the tie-breaks
 */

/**
 * @param {string} game
 * @returns {Promise<CardModule>}
 */
export function loadCardModule(game) {
  return received(import(`./games/${game}/card.js`));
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
