// The big screen: standings, the countdown, close matches and knock-outs, with no hands.

import { look } from "../../api.js";
import { Refusal, received } from "../../errors.js";
import { loadReplayModule } from "../../game_modules.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { titleOf } from "../../viewer/verdict.js";
import { revealControl } from "../knockout/revealing.js";
import { currentGames, watchGames } from "../seasons/seasons.js";
import { Clock } from "../standings/countdown.js";
import { describeSilence, poll } from "../standings/progress.js";
import { describeWaits } from "../standings/schedule.js";
import { tournamentName } from "../standings/words.js";
import { describeWraps } from "../standings/wraps.js";
import { Ceremonies } from "./ceremonies.js";
import { closeMatches, PAIRINGS } from "./close_matches.js";
import { ladder } from "./ladder.js";
import { project, rest } from "./projection.js";

const LONGEST_MATCH_SECONDS = 60;
const NO_MATCH_MS = 10_000;
const RETRY_MS = 3000;
/** A request that is never answered must not stop the show. */
const PATIENCE_MS = 20_000;
const LONGEST_TURN_MS = 180_000;
/** For this long after its results come, a game that has ended takes turns with the open ones. */
const NEWS_MS = 3_600_000;

/** The refusals after which a match will never have a film. */
const NO_FILM = ["gone", "too_large", "other_library", "not_found"];

/** @typedef {import("../../routes.js").Game} Game */
/** @typedef {import("../standings/board.js").Board} Board */
/** @typedef {import("../matches/matches.js").Match} Match */

/**
 * What is known of one game. `reel` has its matches, the next first, once they have been chosen.
 * `shown` counts those that have been on the screen. `changedAt` is when the screen saw its board
 * change, if it has.
 * @typedef {{game: Game, board: Board, wraps: string, reel: Match[] | null, shown: number,
 *   changedAt: number}} Channel
 */

/**
 * @param {import("../standings/progress.js").Status} status
 * @param {Game[]} games
 */
function describePlay(status, games) {
  const { running, next_run, closed } = status;
  const run = running.find(({ queued }) => !queued);
  if (run) {
    const title = games.find(({ name }) => name === run.game)?.title ?? run.game;
    const percent = Math.floor((100 * run.done) / Math.max(run.total, 1));
    return `${title}: ${tournamentName(run)} is being played, ${percent}% done`;
  }
  const waits = describeWaits(status, games);
  if (waits.length > 0) return waits;
  if (closed) return "The contest has closed";
  if (!next_run) return "";
  const style = /** @type {const} */ ({ weekday: "short", hour: "numeric", minute: "2-digit" });
  return `Next tournament: ${new Date(next_run).toLocaleString([], style)}`;
}

/** @param {Channel} channel which has no match to show */
function describeInterlude({ game, board, wraps }) {
  if (board.tournament !== null) return "There is no replay to show.";
  if (wraps) return "The matches will be shown here once they are revealed.";
  if (game.closed) return "Entries have closed.";
  return "The hill is there for the taking. Matches appear after the first tournament.";
}

class Show {
  heading = el("h1");
  standings = el("section", { class: "ladder", "aria-label": "Standings" });
  wraps = el("p", { class: "wraps", hidden: true });
  stage = el("section", { class: "stage", "aria-label": "A close match" });
  /** It covers the standings and the stage while there is a ceremony in it. */
  podium = el("div", { class: "podium" });
  news = el("p");
  /** @type {import("../standings/deadlines.js").Named[]} the games that have deadlines ahead */
  timed = [];
  /** @type {Map<string, Channel>} by game */
  #channels = new Map();
  #ceremonies = new Ceremonies();
  /** @type {import("../../routes.js").Upcoming[]} */
  #upcoming = [];
  /** @type {Channel | undefined} the one on the screen */
  #current;
  /** @type {Channel | undefined} the one that last had a turn, even if it failed */
  #chosen;
  /** @type {string[]} */
  #playing = [];
  /** @type {import("./ceremony.js").Ceremony | undefined} the one whose turn it is */
  #ceremony;
  /** Nothing cuts the turn of a tie short. */
  #isShowingTie = false;
  /** Everything that one match makes or listens to ends with its turn. */
  #turn = new AbortController();
  #only;
  #watchGames;

  /**
   * @param {import("../../routes.js").Visit} visit whose subject may name the one game to show
   * @param {import("../standings/progress.js").Status} status
   */
  constructor(visit, status) {
    this.#only = visit.subject;
    this.#watchGames = watchGames(visit);
    this.clock = new Clock(status, visit.signal);
    this.control = revealControl(() => this.refresh(visit.signal), visit.signal);
  }

  /**
   * Learns what has changed. A knock-out's news takes the screen at once.
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} whether the room waits for a tie
   */
  async refresh(signal) {
    const status = await look("status", { limit: 1 }, signal);
    const games = this.#chooseGames(await this.#watchGames(status, signal));
    this.clock.adopt(status);
    fill(this.heading, status.title);
    fill(this.news, describePlay(status, games));
    for (const game of games) {
      const { board } = await this.#refreshChannel(game, signal);
      await this.#ceremonies.refresh(game, board.tournament, signal);
    }
    this.#current ??= this.#channels.get(games[0]?.name);
    this.#drawStandings();
    const { current, progress } = this.#ceremonies;
    this.control.offer(progress);
    if (!this.#isShowingTie && (current !== this.#ceremony || current?.isBehind))
      this.#turn.abort();
    return current?.isOver === false;
  }

  /** @param {AbortSignal} signal */
  async run(signal) {
    signal.addEventListener("abort", () => this.#turn.abort());
    while (!signal.aborted) {
      const turn = new AbortController();
      this.#turn = turn;
      const ceremony = this.#ceremonies.current;
      this.#ceremony = ceremony;
      this.#isShowingTie = Boolean(ceremony?.isBehind);
      this.control.offer(this.#ceremonies.progress);
      if (ceremony) fill(this.podium, ceremony.element);
      if (ceremony && !ceremony.isBehind) {
        await ceremony.wait(turn.signal);
        if (!turn.signal.aborted) this.#ceremonies.dismiss(ceremony);
      } else {
        const limit = setTimeout(() => turn.abort(), LONGEST_TURN_MS);
        const showing = ceremony?.advance(turn.signal) ?? this.#present(turn.signal);
        await showing.catch(() => rest(RETRY_MS, turn.signal));
        clearTimeout(limit);
      }
      turn.abort();
    }
  }

  /**
   * Drops the channels of the others.
   * @param {import("../../routes.js").Offer} offer
   */
  #chooseGames(offer) {
    /** @param {{name: string}} game */
    const isWanted = ({ name }) => !this.#only || name === this.#only;
    const games = currentGames(offer.games.filter(isWanted));
    this.#upcoming = offer.upcoming.filter(isWanted);
    const open = games.filter(({ closed }) => !closed);
    this.timed = open.length > 0 ? open : [...games, ...this.#upcoming];
    for (const name of this.#channels.keys())
      if (!games.some((game) => game.name === name)) this.#channels.delete(name);
    return games;
  }

  /**
   * A new board's matches come next, but cut no other match short.
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #refreshChannel(game, signal) {
    /** @type {[Board, string, unknown]} */
    const [board, wraps] = await Promise.all([
      look("leaderboard", { game: game.name }, signal),
      describeWraps(game.name, signal),
      // A browser never asks again for a module that once failed to come, so it is loaded now,
      // while the server is known to answer.
      received(import(`../../games/${game.pages}/replay.js`)),
    ]);
    const known = this.#channels.get(game.name);
    const channel = known ?? { game, board, wraps, reel: null, shown: 0, changedAt: 0 };
    const isNew = JSON.stringify(board) !== JSON.stringify(channel.board);
    const isSame = board.tournament === channel.board.tournament;
    this.#channels.set(game.name, Object.assign(channel, { game, board, wraps }));
    if (isNew) channel.reel = null;
    // The leaders come first again only once the other pairs have had their turns.
    if (isNew && channel.shown >= PAIRINGS.length) channel.shown = 0;
    if (!isSame) channel.changedAt = Date.now();
    // A name that has left the same tournament's board must not stay on the wall.
    const isGone = (/** @type {string} */ bot) => !board.standings.some((row) => row.name === bot);
    const isStale = channel === this.#current && isSame && this.#playing.some(isGone);
    const isIdle = this.#playing.length === 0;
    if ((isNew || !known) && (isIdle || isStale) && !this.#ceremony) this.#turn.abort();
    return channel;
  }

  /**
   * A game that ended a while ago gets a turn only if none is open, and a game with nothing to show
   * only if no other has anything.
   * @returns {Channel | undefined}
   */
  #nextChannel() {
    const all = [...this.#channels.values()];
    const timely = all.filter(
      ({ game, changedAt }) => !game.closed || Date.now() - changedAt < NEWS_MS,
    );
    const wanted = all.some(({ game }) => !game.closed) ? timely : all;
    const lively = wanted.filter(({ board, wraps }) => board.tournament !== null || wraps);
    const choices = lively.length ? lively : wanted;
    const after = this.#chosen ? choices.indexOf(this.#chosen) + 1 : 0;
    const queue = [...choices.slice(after), ...choices.slice(0, after)];
    this.#chosen = queue.find(({ board, reel }) => board.tournament !== null && !reel) ?? queue[0];
    return this.#chosen;
  }

  /**
   * A turn of the usual show.
   * @param {AbortSignal} signal
   */
  async #present(signal) {
    const channel = this.#nextChannel();
    // The last picture stays up until there is another, however long the server is away.
    const [film, module] = channel
      ? await Promise.all([nextFilm(channel, signal), loadReplayModule(channel.game.pages, signal)])
      : [];
    this.#current = channel;
    this.#playing = film?.bots.map(({ name }) => name) ?? [];
    this.#drawStandings();
    fill(this.podium);
    if (!film || !module) {
      const words = channel ? describeInterlude(channel) : this.#upcoming[0]?.title;
      fill(this.stage, el("p", { class: channel ? "interlude" : "interlude coming" }, words));
      return rest(NO_MATCH_MS, signal);
    }
    const names = this.#playing.map((name) => el("bdi", {}, name));
    const title = titleOf(names, el("span", { class: "dim" }, " v "));
    return project(
      this.stage,
      { title, film, module, longestSeconds: LONGEST_MATCH_SECONDS },
      signal,
    );
  }

  #drawStandings() {
    const { game, board, wraps = "" } = this.#current ?? {};
    fill(this.standings, game && board && ladder(game, board, this.#playing));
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
  if (reel.length === 0) reel.push(...(await closeMatches(board, channel.shown, signal)));
  for (let next = reel.shift(); next; next = reel.shift()) {
    try {
      const film = await look("film", { match: next.match }, signal);
      channel.shown++;
      return film;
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
export async function render(visit) {
  const { games, upcoming, subject, signal } = visit;
  if (subject && ![...games, ...upcoming].some(({ name }) => name === subject))
    throw new Error(`This contest has no game called ${subject}.`);
  const show = new Show(visit, await look("status", { limit: 1 }, signal));
  await show.refresh(signal);
  signal.throwIfAborted();
  poll(
    () =>
      show.refresh(AbortSignal.timeout(PATIENCE_MS)).catch((error) => {
        fill(show.news, describeSilence(error));
        return false;
      }),
    signal,
  );
  show.run(signal);
  stayAwake(signal);

  const enlarge = () => document.documentElement.requestFullscreen().catch(() => {});
  const footer = el(
    "footer",
    { class: "dim" },
    show.news,
    show.control.element,
    document.fullscreenEnabled && el("button", { type: "button", onclick: enlarge }, "Full screen"),
    el("a", { href: address([]) }, location.host),
  );
  const content = el(
    "div",
    { class: "room" },
    el(
      "header",
      {},
      show.heading,
      show.clock.countdown(() => show.timed),
    ),
    show.standings,
    el("div", { class: "arena" }, show.wraps, show.stage),
    show.podium,
    footer,
  );
  return { title: "Big screen", content };
}
