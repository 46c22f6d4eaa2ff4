// Follows each game's latest knock-out, and says which of them should have the big screen.

import { look } from "../../api.js";
import { countRevealed, latestKnockout } from "../knockout/ties.js";
import { Ceremony } from "./ceremony.js";

export class Ceremonies {
  /** @type {Map<string, Ceremony | null>} by game, with null for one that was seen to have none */
  #latest = new Map();
  /** @type {Ceremony[]} those that want the screen, with the latest news first */
  #queue = [];

  /** The one that should be on the screen, if any should. */
  get current() {
    return this.#queue.find(({ isBehind }) => isBehind) ?? this.#queue.at(0);
  }

  /** What the organiser's key reveals next, even if the usual show has come back meanwhile. */
  get progress() {
    const waiting = this.current ?? [...this.#latest.values()].find((each) => each?.progress);
    return waiting?.progress ?? null;
  }

  /**
   * @param {import("../../routes.js").Game} game
   * @param {number | null} front the tournament whose standings are on show
   * @param {AbortSignal} signal
   */
  async refresh(game, front, signal) {
    const tournament = (await latestKnockout(game.name, signal))?.tournament;
    const known = this.#latest.get(game.name);
    if (!tournament) return void this.#latest.set(game.name, known ?? null);
    if (known?.tournament === tournament && known.isOver && known !== this.current) return;
    /** @type {import("../standings/board.js").Board} */
    const board = await look("leaderboard", { game: game.name, tournament }, signal);
    this.#adopt(game, board, front);
  }

  /** @param {Ceremony | null | undefined} ceremony which gives the screen up */
  dismiss(ceremony) {
    this.#queue = this.#queue.filter((each) => each !== ceremony);
  }

  /**
   * A screen that has just been opened starts from the ties so far, and has no news in an old
   * knock-out. One that sees a draw come starts from the draw.
   * @param {import("../../routes.js").Game} game
   * @param {import("../standings/board.js").Board} board
   * @param {number | null} front
   */
  #adopt(game, board, front) {
    const known = this.#latest.get(game.name);
    if (known && known.tournament === board.tournament) {
      if (known.adopt(board)) this.#call(known);
      return;
    }
    const shown = known === undefined ? countRevealed(board.bracket ?? []) : 0;
    const ceremony = new Ceremony(game, board, shown);
    this.#latest.set(game.name, ceremony);
    this.dismiss(known);
    if (!ceremony.isOver || board.seeded_by === front) this.#call(ceremony);
  }

  /** @param {Ceremony} ceremony goes first, but interrupts none that has ties to show */
  #call(ceremony) {
    this.dismiss(ceremony);
    this.#queue.splice(this.#queue.findLastIndex(({ isBehind }) => isBehind) + 1, 0, ceremony);
  }
}
