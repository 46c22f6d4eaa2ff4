// One knock-out on the big screen. The room sees each tie's deciding match before its result.

import { look } from "../../api.js";
import { isPassing } from "../../errors.js";
import { loadReplayModule } from "../../game_modules.js";
import { el, fill } from "../../viewer/dom.js";
import { drawBracket } from "../knockout/drawing.js";
import { describeMeeting, headline } from "../knockout/heading.js";
import { layOutAround } from "../knockout/layout.js";
import { countRevealed, veil } from "../knockout/ties.js";
import { project, rest } from "./projection.js";

const MEETING_MS = 2000;
const MOVE_MS = 4000;
const CHAMPION_MS = 120_000;
/** After this long with no tie revealed, the usual show goes on until there is one. */
const WAITING_MS = 15 * 60_000;
const MATCH_SECONDS = { usual: 30, hurried: 10 };
/** With more ties than this waiting to be shown, their matches are hurried. */
const MOST_UNHURRIED = 3;

/** How many names can be read, across and down. A tie that is being played is seen closer. */
const ROOMS = {
  whole: { columns: 9, rows: 24 },
  close: { columns: 7, rows: 19 },
  portrait: { columns: 3, rows: 24 },
};
const portrait = matchMedia("(orientation: portrait)");

/** @typedef {import("../standings/board.js").Board} Board */

export class Ceremony {
  element = el("section", { class: "ceremony stage", "aria-label": "The knock-out" });
  #game;
  #board;
  /** How many ties the room has seen, which may be fewer than have been revealed. */
  #shown;
  #isPlaying = false;

  /**
   * @param {import("../../routes.js").Game} game
   * @param {Board} board
   * @param {number} shown
   */
  constructor(game, board, shown) {
    this.#game = game;
    this.#board = board;
    this.#shown = shown;
  }

  get #ties() {
    return this.#board.bracket ?? [];
  }

  get isBehind() {
    return this.#shown < countRevealed(this.#ties);
  }

  get isOver() {
    return this.#shown === this.#ties.length;
  }

  /** Null unless the room waits for the next tie to be revealed. */
  get progress() {
    const { tournament } = this.#board;
    return this.isOver || this.isBehind ? null : { tournament, shown: this.#shown };
  }

  /**
   * @param {Board} board which may be older than the last, if two requests have crossed
   * @returns {boolean} whether more ties have been revealed
   */
  adopt(board) {
    const gain = countRevealed(board.bracket ?? []) - countRevealed(this.#ties);
    const isRenamed = gain === 0 && JSON.stringify(board.bracket) !== JSON.stringify(this.#ties);
    if (gain >= 0) this.#board = board;
    if (isRenamed && !this.#isPlaying) this.#draw();
    return gain > 0;
  }

  /**
   * Shows the bracket until the room has had enough of it.
   * @param {AbortSignal} signal
   */
  wait(signal) {
    this.#draw();
    portrait.addEventListener("change", () => this.#draw(), { signal });
    return rest(this.isOver ? CHAMPION_MS : WAITING_MS, signal);
  }

  /**
   * Plays the next tie, and moves its winner on. It throws only if it should be tried again.
   * @param {AbortSignal} signal
   */
  async advance(signal) {
    const tie = this.#ties[this.#shown];
    this.#isPlaying = true;
    try {
      this.#draw({ caption: el("p", { class: "headline" }, describeMeeting(tie)) });
      await this.#play(tie, signal);
    } catch (error) {
      if (isPassing(error)) throw error;
    } finally {
      this.#isPlaying = false;
    }
    this.#shown++;
    this.#draw({ moved: tie.tie });
    await rest(MOVE_MS, signal);
  }

  /**
   * @param {import("../knockout/ties.js").Tie} tie
   * @param {AbortSignal} signal
   */
  async #play(tie, signal) {
    const pause = rest(MEETING_MS, signal);
    const [film, module] = await Promise.all([
      tie.deciding && look("film", { match: tie.deciding }, signal),
      loadReplayModule(this.#game.pages, signal),
    ]).finally(() => pause);
    if (!film) return;
    const isHurried = countRevealed(this.#ties) - this.#shown > MOST_UNHURRIED;
    const longestSeconds = isHurried ? MATCH_SECONDS.hurried : MATCH_SECONDS.usual;
    await project(
      this.element,
      { title: describeMeeting(tie), film, module, longestSeconds },
      signal,
    );
  }

  /** @param {{caption?: HTMLElement, moved?: number}} [moment] */
  #draw({ caption, moved } = {}) {
    const ties = veil(this.#ties, this.#shown);
    const focus = ties[Math.min(moved ?? this.#shown + 1, ties.length) - 1];
    const landscape = caption || moved ? ROOMS.close : ROOMS.whole;
    const layout = layOutAround(ties, focus, portrait.matches ? ROOMS.portrait : landscape);
    const manner = { knockout: this.#board, next: moved ? 0 : this.#shown + 1, moved };
    const title = el("h2", {}, `${this.#game.title} knock-out`);
    fill(
      this.element,
      el("header", {}, title, caption ?? headline(ties, this.#shown)),
      el("div", { class: "bracket-frame" }, drawBracket(layout, manner)),
    );
  }
}
