// The big screen: standings, the countdown and one close match after another, with no hands.

import { look } from "../../api.js";
import { Refusal, received } from "../../errors.js";
import { loadReplayModule } from "../../game_modules.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { createPlaces } from "../../viewer/places.js";
import { titleOf } from "../../viewer/verdict.js";
import { playUnattended } from "../../viewer/viewer.js";
import { countdown } from "../standings/countdown.js";
import { describeSilence, poll } from "../standings/progress.js";
import { tournamentName } from "../standings/words.js";
import { describeWraps } from "../standings/wraps.js";
import { closeMatches } from "./close_matches.js";
import { ladder } from "./ladder.js";

const LONGEST_MATCH_SECONDS = 60;
const RESULT_MS = 4000;
const NO_MATCH_MS = 10_000;
const RETRY_MS = 3000;
/** A request that is never answered must not stop the show. */
const PATIENCE_MS = 20_000;
const LONGEST_TURN_MS = 180_000;

/** The refusals after which a match will never have a film. */
const NO_FILM = ["gone", "too_large", "not_found"];

/** @typedef {import("../../routes.js").Game} Game */
/** @typedef {import("../standings/board.js").Board} Board */
/** @typedef {import("../matches/matches.js").Match} Match */

/**
 * What is known of one game. `reel` has its matches, the next first, once they have been chosen.
 * @typedef {{game: Game, board: Board, wraps: string, reel: Match[] | null}} Channel
 */

/**
 * Ends early if the signal is aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function rest(milliseconds, signal) {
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
 * @param {import("../standings/progress.js").Status} status
 * @param {Game[]} games
 */
function describePlay({ running, next_run, closed }, games) {
  const run = running.find(({ queued }) => !queued);
  if (run) {
    const title = games.find(({ name }) => name === run.game)?.title ?? run.game;
    const percent = Math.floor((100 * run.done) / Math.max(run.total, 1));
    return `${title}: ${tournamentName(run)} is being played, ${percent}% done`;
  }
  if (closed) return "The contest has closed";
  if (!next_run) return "";
  const style = /** @type {const} */ ({ weekday: "short", hour: "numeric", minute: "2-digit" });
  return `Next tournament: ${new Date(next_run).toLocaleString([], style)}`;
}

/** @param {Channel} channel which has no match to show */
function describeInterlude({ board, wraps }) {
  if (board.tournament !== null) return "There is no replay to show.";
  if (wraps) return "The matches will be shown here once they are revealed.";
  return "The hill is there for the taking. Matches appear after the first tournament.";
}

class Show {
  heading = el("h1");
  standings = el("section", { class: "ladder", "aria-label": "Standings" });
  wraps = el("p", { class: "wraps", hidden: true });
  stage = el("section", { class: "stage", "aria-label": "A close match" });
  news = el("p");
  /** @type {Map<Game, Channel>} */
  #channels = new Map();
  /** @type {Channel | undefined} the one on the screen */
  #current;
  /** @type {Channel | undefined} the one that last had a turn, even if it failed */
  #chosen;
  /** @type {string[]} */
  #playing = [];
  /** Everything that one match makes or listens to ends with its turn. */
  #turn = new AbortController();
  #games;

  /** @param {Game[]} games */
  constructor(games) {
    this.#games = games;
  }

  /**
   * Learns what has changed. A new board's matches come next, but cut no other match short.
   * @param {AbortSignal} signal
   */
  async refresh(signal) {
    const status = await look("status", { limit: 1 }, signal);
    fill(this.heading, status.title);
    fill(this.news, describePlay(status, this.#games));
    for (const game of this.#games) {
      /** @type {[Board, string]} */
      const [board, wraps] = await Promise.all([
        look("leaderboard", { game: game.name }, signal),
        describeWraps(game.name, signal),
      ]);
      const channel = this.#channels.get(game) ?? { game, board, wraps, reel: null };
      const isNew = JSON.stringify(board) !== JSON.stringify(channel.board);
      const isSame = board.tournament === channel.board.tournament;
      this.#channels.set(game, Object.assign(channel, { board, wraps }));
      if (isNew) channel.reel = null;
      // A name that has left the same tournament's board must not stay on the wall.
      const isGone = (/** @type {string} */ bot) =>
        !board.standings.some((row) => row.name === bot);
      const isStale = channel === this.#current && isSame && this.#playing.some(isGone);
      if (isNew && (this.#playing.length === 0 || isStale)) this.#turn.abort();
    }
    this.#current ??= this.#channels.get(this.#games[0]);
    this.#drawStandings();
  }

  /** @param {AbortSignal} signal */
  async run(signal) {
    signal.addEventListener("abort", () => this.#turn.abort());
    while (!signal.aborted) {
      const turn = new AbortController();
      this.#turn = turn;
      const limit = setTimeout(() => turn.abort(), LONGEST_TURN_MS);
      await this.#present(this.#nextChannel(), turn.signal).catch(() =>
        rest(RETRY_MS, turn.signal),
      );
      clearTimeout(limit);
      turn.abort();
    }
  }

  /** A game with nothing to show gets a turn only if no game has anything. */
  #nextChannel() {
    const all = [...this.#channels.values()];
    const lively = all.filter(({ board, wraps }) => board.tournament !== null || wraps);
    const choices = lively.length ? lively : all;
    const fresh = choices.find(({ board, reel }) => board.tournament !== null && !reel);
    const after = this.#chosen ? choices.indexOf(this.#chosen) + 1 : 0;
    this.#chosen = fresh ?? choices[after % choices.length];
    return this.#chosen;
  }

  /**
   * @param {Channel} channel
   * @param {AbortSignal} signal
   */
  async #present(channel, signal) {
    // The last picture stays up until there is another, however long the server is away.
    const [film, module] = await Promise.all([
      nextFilm(channel, signal),
      loadReplayModule(channel.game.pages, signal),
    ]);
    this.#current = channel;
    this.#playing = film?.bots.map(({ name }) => name) ?? [];
    this.#drawStandings();
    if (!film) {
      fill(this.stage, el("p", { class: "interlude" }, describeInterlude(channel)));
      return rest(NO_MATCH_MS, signal);
    }
    const { element, ended } = playUnattended(film, module, LONGEST_MATCH_SECONDS, signal);
    const names = this.#playing.map((name) => el("bdi", {}, name));
    const title = el("h2", {}, titleOf(names, el("span", { class: "dim" }, " v ")));
    // The places would give the ending away, so until then the list has only names and colours.
    const players =
      names.length > 2 &&
      createPlaces({ bots: film.bots.map(({ name, colour }) => ({ name, colour })) });
    fill(this.stage, title, element, players);
    await ended;
    if (players) players.replaceWith(createPlaces(film));
    return rest(RESULT_MS, signal);
  }

  #drawStandings() {
    if (!this.#current) return;
    const { game, board, wraps } = this.#current;
    fill(this.standings, ladder(game, board, this.#playing));
    fill(this.wraps, wraps).hidden = !wraps;
  }
}

/**
 * Takes the next match that can be shown from a channel's reel, which is refilled once empty.
 * @param {Channel} channel
 * @param {AbortSignal} signal
 * @returns {Promise<import("../../viewer/film.js").Film | null>}
 */
async function nextFilm(channel, signal) {
  channel.reel ??= [];
  const { reel, board } = channel;
  if (reel.length === 0) reel.push(...(await closeMatches(board, signal)));
  for (let next = reel.shift(); next; next = reel.shift()) {
    try {
      return await look("film", { match: next.match }, signal);
    } catch (error) {
      if (!(error instanceof Refusal && NO_FILM.includes(error.code))) throw error;
    }
  }
  return null;
}

/**
 * Keeps the display from sleeping, where the browser allows it: over HTTPS, or on this machine.
 * @param {AbortSignal} signal
 */
function stayAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function request() {
    if (!document.hidden) lock = await navigator.wakeLock?.request().catch(() => undefined);
  }
  document.addEventListener("visibilitychange", request, { signal });
  signal.addEventListener("abort", () => lock?.release());
  request();
}

/** @type {import("../../routes.js").Page} */
export async function render({ games: all, subject, signal }) {
  const games = all.filter(({ name }) => !subject || name === subject);
  if (games.length === 0) throw new Error(`This contest has no game called ${subject}.`);
  const show = new Show(games);
  // A browser never asks again for a module that once failed to come, so all are loaded now.
  const [status] = await Promise.all([
    look("status", { limit: 1 }, signal),
    show.refresh(signal),
    ...games.map(({ pages }) => received(import(`../../games/${pages}/replay.js`))),
  ]);
  signal.throwIfAborted();
  poll(async () => {
    await show.refresh(AbortSignal.timeout(PATIENCE_MS)).catch((error) => {
      fill(show.news, describeSilence(error));
    });
    return false;
  }, signal);
  show.run(signal);
  stayAwake(signal);

  const enlarge = () => document.documentElement.requestFullscreen().catch(() => {});
  const footer = el(
    "footer",
    { class: "dim" },
    show.news,
    document.fullscreenEnabled && el("button", { type: "button", onclick: enlarge }, "Full screen"),
    el("a", { href: address([]) }, location.host),
  );
  const content = el(
    "div",
    { class: "room" },
    el("header", {}, show.heading, countdown(status, signal)),
    show.standings,
    el("div", { class: "arena" }, show.wraps, show.stage),
    footer,
  );
  return { title: "Big screen", content };
}
