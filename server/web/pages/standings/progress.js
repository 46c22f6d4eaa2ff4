// Follows what the server is playing: progress, the next run, and new leaderboards.

import { look } from "../../api.js";
import { codeOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { knockoutNote } from "../knockout/note.js";
import { describeSchedule } from "./schedule.js";
import { count, duration } from "./words.js";
import { wrapsNote } from "./wraps.js";

const BUSY_POLL_MS = 1000;
const IDLE_POLL_MS = 4000;
/** The list of tournaments costs the server more than a leaderboard, which it keeps ready. */
const POLLS_A_WRAPS_CHECK = 4;

/** @typedef {import("../../routes.js").Game} Game */
/**
 * @typedef {{tournament: number, game: string, done: number, total: number, queued: boolean,
 *   rounds: number, seconds_left: number | null, overrun: {message: string} | null,
 *   so_far: {rounds: number, standings: import("./board.js").Standing[]} | null,
 *   kind: string, round?: string | null}} Run
 */

/**
 * @typedef {{title: string, running: Run[], waiting: string | null, next_run: string | null,
 *   closes_at: string | null, closed: boolean, due: boolean, now?: string,
 *   rounds?: {name: string, deadline: string, plays_at: string, hidden: boolean,
 *     games: string[], knockout: number | null}[],
 *   games?: {name: string, opens_at: string | null, closes_at: string | null,
 *     plays_at: string | null, closed: boolean}[]}} Status
 */

/**
 * Calls `step` repeatedly until the visitor leaves the page. Pauses while the tab is hidden.
 * @param {() => Promise<unknown>} step returns true to be called again sooner
 * @param {AbortSignal} signal
 */
export async function poll(step, signal) {
  let isBusy = true;
  for (;;) {
    await new Promise((wake) => setTimeout(wake, isBusy ? BUSY_POLL_MS : IDLE_POLL_MS));
    if (signal.aborted) return;
    if (!document.hidden) isBusy = (await step().catch(() => false)) === true;
  }
}

/**
 * Gives a function that tells whether its facts differ from the last that it was given. What is
 * polled is drawn again only then, since that would take a button from under the pointer.
 */
export function changeWatcher() {
  let known = "";
  return (/** @type {unknown} */ facts) => {
    const before = known;
    known = JSON.stringify(facts);
    return known !== before;
  };
}

/**
 * @param {string} label
 * @param {number} done
 * @param {number} total
 * @param {number | null} secondsLeft
 */
export function progressBar(label, done, total, secondsLeft) {
  const left = secondsLeft ? `, about ${duration(secondsLeft)} left` : "";
  return el(
    "label",
    { class: "run" },
    el("span", {}, label),
    el("progress", { value: done, max: Math.max(total, 1) }),
    el("span", { class: "dim" }, `${done.toLocaleString("en")} of ${count(total, "game")}${left}`),
  );
}

/**
 * @param {Game} game
 * @param {Run[]} running
 */
function describeRuns(game, running) {
  return running
    .filter((run) => run.game === game.name)
    .flatMap(({ tournament, kind, round, done, total, queued, seconds_left, overrun }) => {
      const noun = kind === "knockout" ? "knock-out" : "tournament";
      const name = `${game.title} ${noun} ${tournament}${round ? ` (${round})` : ""}`;
      if (queued) return [el("p", {}, `${name} is waiting its turn.`)];
      return [
        progressBar(`${name} is being played`, done, total, seconds_left),
        overrun && el("p", { class: "overrun" }, `For the organiser: ${overrun.message}.`),
      ];
    });
}

/** @param {unknown} error that a poll met */
export function describeSilence(error) {
  const isSuspended = codeOf(error) === "suspended";
  return isSuspended ? "Your account is suspended." : "The server is not answering. Trying again.";
}

/**
 * An element that keeps itself up to date.
 * @param {Status} status
 * @param {Game[]} games those whose tournaments it shows
 * @param {(status: Status) => Promise<unknown>} refresh called at every poll, because a tournament
 *   may start and finish between two polls
 * @param {AbortSignal} signal
 * @param {number} [limit] of the rows in the standings so far
 */
export function liveStatus(status, games, refresh, signal, limit = 1) {
  const element = el("div", { class: "schedule" });
  /** @param {Status} now */
  const draw = (now) =>
    fill(
      element,
      games.flatMap((game) => describeRuns(game, now.running)),
      now.due && el("p", {}, "A tournament starts once the entries that came in time are tried."),
      now.waiting && el("p", {}, `Play is held up: ${now.waiting}.`),
      el("p", { class: "dim" }, describeSchedule(now, games)),
    );
  poll(async () => {
    try {
      const now = await look("status", { limit }, signal);
      await refresh(now);
      draw(now);
      return now.running.length > 0 || now.due;
    } catch (error) {
      fill(element, el("p", { role: "status" }, describeSilence(error)));
      return false;
    }
  }, signal);
  return draw(status);
}

/**
 * An element that shows a board, and is redrawn only when that has changed.
 * @param {import("./board.js").Board} board
 * @param {(board: import("./board.js").Board) => Node | Node[]} draw
 * @param {AbortSignal} signal
 * @param {string | null} [tournament] to keep to, and not follow the latest
 */
export function liveBoard(board, draw, signal, tournament = null) {
  const notes = [wrapsNote(board.game, signal), knockoutNote(board.game, signal)];
  const body = el("div", {}, draw(board));
  const hasChanged = changeWatcher();
  hasChanged(board);
  let polls = 0;
  async function refresh() {
    const latest = await look("leaderboard", { game: board.game, tournament }, signal);
    const isNew = hasChanged(latest);
    if (isNew) fill(body, draw(latest));
    if (isNew || ++polls % POLLS_A_WRAPS_CHECK === 0)
      await Promise.all(notes.map((note) => note.refresh()));
  }
  return {
    element: el(
      "div",
      {},
      notes.map((note) => note.element),
      body,
    ),
    refresh,
  };
}
