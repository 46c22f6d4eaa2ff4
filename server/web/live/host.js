// What the play page hands to a game's play.js. docs/game-pages.md explains each part.

import { act } from "../api.js";
import { Live } from "./live.js";
import { SILENCE, watchSilence } from "./silence.js";

/**
 * @typedef {object} Host
 * @property {string} game its name
 * @property {string | undefined} opponent the chosen bot, unless the person plays alone
 * @property {number} seats how many there are. House bots take those that are left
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
 */

/**
 * @param {Record<string, unknown>} request
 * @param {AbortSignal} abandoned
 */
async function askForGame(request, abandoned) {
  const asking = new AbortController();
  const signal = AbortSignal.any([abandoned, asking.signal]);
  watchSilence(signal, () => asking.abort(new Error(SILENCE)));
  try {
    return await act("play", request, { signal });
  } finally {
    asking.abort();
  }
}

/**
 * @param {{game: string, opponent?: string, seat: number, seats: number}} request
 * @param {{record: (ending: import("./live.js").Ending, seat: number) => void,
 *   best: Host["best"]}} results
 * @param {AbortSignal} signal
 * @returns {Host}
 */
export function createHost(request, { record, best }, signal) {
  let current = new AbortController();
  return {
    game: request.game,
    opponent: request.opponent,
    seats: request.seats,
    signal,
    best,
    abandon: () => current.abort(),
    async start(rules) {
      current.abort();
      current = new AbortController();
      const abandoned = AbortSignal.any([signal, current.signal]);
      const reply = await askForGame({ ...request, rules, assist: true }, abandoned);
      return new Live(reply, (ending) => record(ending, reply.seat), abandoned);
    },
  };
}
