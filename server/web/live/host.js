// What the play page hands to a game's play.js. docs/game-pages.md explains each part.

import { act } from "../api.js";
import { controllerWithin, successiveSignals } from "../signals.js";
import { Live } from "./live.js";
import { SILENCE, watchSilence } from "./silence.js";

/** @typedef {import("./problems.js").Language} Language */

/**
 * @typedef {object} Host
 * @property {string} game its name
 * @property {string | undefined} opponent the chosen bot, unless the person plays alone
 * @property {number} seats how many there are. House bots take those that are left
 * @property {Language} language the game's
 * @property {HTMLElement} frame holds the game's element, and is what fills the screen
 * @property {AbortSignal} signal aborted when the game's element is taken off the page
 * @property {(rules?: Record<string, unknown>) => Promise<Live>} start asks the server for a new
 *   game, and abandons the one before
 * @property {() => void} abandon gives up the game that is going on, if there is one
 * @property {() => number[] | null} best the person's best points, and then their tie-breaks
 */

/**
 * What games/GAME/play.js exports.
 * @typedef {object} PlayModule
 * @property {(host: Host) => HTMLElement} createGame
 * @property {string[]} [seats] their names, if they have better ones than numbers
 * @property {string} [firstOpponent] the bot that is chosen at first
 * @property {Language} [language] of its screens, if not English
 */

/**
 * @param {Record<string, unknown>} request
 * @param {Language} language
 * @param {AbortSignal} abandoned
 */
async function askForGame(request, language, abandoned) {
  const asking = controllerWithin(abandoned);
  watchSilence(asking.signal, language, () => asking.abort(new Error(SILENCE)));
  try {
    return await act("play", request, { signal: asking.signal });
  } finally {
    asking.abort();
  }
}

/**
 * @param {{game: string, opponent?: string, seat: number, seats: number}} request
 * @param {Pick<Host, "language" | "frame" | "best"> & {onStart: (live: Live) => void}} page
 * @param {AbortSignal} signal
 * @returns {Host}
 */
export function createHost(request, { language, frame, best, onStart }, signal) {
  const nextSignal = successiveSignals(signal);
  return {
    game: request.game,
    opponent: request.opponent,
    seats: request.seats,
    language,
    frame,
    signal,
    best,
    abandon: nextSignal,
    async start(rules) {
      const abandoned = nextSignal();
      const reply = await askForGame({ ...request, rules, assist: true }, language, abandoned);
      const live = new Live(reply, language, abandoned);
      onStart(live);
      return live;
    },
  };
}
