// Follows the knock-outs that are on show, and says which of them should have the big screen.

import { look } from "../../api.js";
import { countRevealed, listKnockouts } from "../knockout/ties.js";
import { Ceremony } from "./ceremony.js";

/** @typedef {import("../standings/board.js").Board} Board */

export class Ceremonies {
  /** @type {Map<number, Ceremony | null>} by tournament. Null if it is of no more interest */
  #known = new Map();
  /** @type {Set<string>} the games that have been looked at */
  #games = new Set();
  /** @type {Ceremony[]} those that want the screen, with the latest news first */
  #queue = [];

  /** The one that should be on the screen, if any should. */
  get current() {
    return this.#queue.find(({ isBehind }) => isBehind) ?? this.#queue.at(0);
  }

  /** What the organiser's key reveals next, even if the usual show has come back meanwhile. */
  get progress() {
    const waiting = this.current ?? [...this.#known.values()].findLast((each) => each?.progress);
    return waiting?.progress ?? null;
  }

  /**
   * A screen that sees a draw come starts from the draw. One that has just been opened starts from
   * the ties so far, and shows a champion only if the standings on show seeded it.
   * @param {import("../../routes.js").Game} game
   * @param {number | null} front the tournament of those standings
   * @param {AbortSignal} signal
   */
  async refresh(game, front, signal) {
    const isFirstLook = !this.#games.has(game.name);
    const listed = await listKnockouts(game.name, signal);
    for (const row of listed.toReversed()) {
      const { tournament, hidden, superseded } = row;
      const isOld = superseded || (isFirstLook && !hidden && row !== listed[0]);
      if (isOld) this.#forget(tournament);
      if (!this.#needsBoard(row)) continue;
      /** @type {Board} */
      const board = await look("leaderboard", { game: game.name, tournament }, signal);
      const known = this.#known.get(tournament);
      if (known?.adopt(board)) this.#call(known);
      if (known !== undefined) continue;
      const ceremony = new Ceremony(
        game,
        board,
        isFirstLook ? countRevealed(board.bracket ?? []) : 0,
      );
      this.#known.set(tournament, ceremony);
      if (!ceremony.isOver || board.seeded_by === front) this.#call(ceremony);
    }
    this.#games.add(game.name);
  }

  /** @param {Ceremony | null | undefined} ceremony which gives the screen up */
  dismiss(ceremony) {
    this.#queue = this.#queue.filter((each) => each !== ceremony);
  }

  /**
   * The one on the screen is always read, for the sake of its names.
   * @param {import("../standings/tournaments.js").Tournament} row
   */
  #needsBoard({ tournament, ties_shown }) {
    const known = this.#known.get(tournament);
    if (!known) return known === undefined;
    return known === this.current || (!known.isOver && known.progress?.shown !== ties_shown);
  }

  /** @param {number} tournament */
  #forget(tournament) {
    this.dismiss(this.#known.get(tournament));
    this.#known.set(tournament, null);
  }

  /** @param {Ceremony} ceremony goes first, but interrupts none that has ties to show */
  #call(ceremony) {
    this.dismiss(ceremony);
    this.#queue.splice(this.#queue.findLastIndex(({ isBehind }) => isBehind) + 1, 0, ceremony);
  }
}
