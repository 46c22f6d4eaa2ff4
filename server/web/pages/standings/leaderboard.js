// A game's full leaderboard: the latest, which updates itself, or an earlier one.

import { IS_ARCHIVE, look } from "../../api.js";
import { downloadLink } from "../../downloads.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { bracketAddress, isKnockout } from "../knockout/ties.js";
import { followGames } from "../seasons/seasons.js";
import { fetchBoard } from "./board.js";
import { Clock } from "./countdown.js";
import { liveBoard, liveStatus } from "./progress.js";
import { standingsSoFar } from "./so_far.js";
import { boardNotes, fullTable } from "./table.js";
import { tournamentHeading } from "./tournaments.js";
import { explainSeats, noResults } from "./words.js";

/** @typedef {import("./board.js").Board} Board */

const MOST_SO_FAR = 500;

const BY_BANDS =
  "A bot's mean is its average of (wins + 1) / (losses + 1) against each opponent. " +
  "Bots within 1 of the best mean left form a band, and in a band the steadier bot, " +
  "with the lower deviation, goes first.";
const BY_RATING =
  "Bots are in order of rating: a strength fitted to all the matches at once, where 1500 is " +
  "average and a lead of 400 means taking ten points in eleven.";
const BY_POINTS = "Bots are in order of points: their mean score in a match, with its 95% margin.";
const LIKELY = " Luck alone could well have given a bot any of its likely ranks.";

/** @param {Board} board */
function explanation(board) {
  const { order, standings } = board;
  const more = el("a", { href: address(["docs", "ranking"]) }, "How ranking works");
  return el(
    "p",
    { class: "dim explanation" },
    { rating: BY_RATING, points: BY_POINTS }[order] ?? BY_BANDS,
    explainSeats(board),
    Boolean(standings[0]?.rank_low) && LIKELY,
    !IS_ARCHIVE && [" ", more],
  );
}

/** @param {Board} board */
function links({ game, tournament }) {
  /** @type {(label: string, format: string, extension: string) => Node} */
  const download = (label, format, extension) => {
    const href = `api/v1/games/${game}/leaderboard?tournament=${tournament}&format=${format}`;
    const name = `${game}-${tournament}.${extension}`;
    return downloadLink(label, { class: "button", href, download: name });
  };
  /** @type {(label: string, page: string) => Node} */
  const open = (label, page) =>
    el("a", { class: "button", href: address([game, page], { tournament }) }, label);
  return el(
    "p",
    { class: "actions" },
    open("Head to head", "matrix"),
    open("Matches", "matches"),
    download("CSV", "csv", "csv"),
    download("Markdown", "markdown", "md"),
  );
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, query, signal } = visit;
  const [first, status] = await Promise.all([
    fetchBoard(visit),
    look("status", { limit: MOST_SO_FAR }, signal),
  ]);
  if (isKnockout(first)) {
    location.replace(bracketAddress(first));
    return { title: game.title, content: el("div") };
  }
  /** @param {Board} board */
  function draw(board) {
    if (board.tournament === null) return noResults(game);
    return el(
      "div",
      {},
      tournamentHeading(board, signal),
      explanation(board),
      boardNotes(board),
      fullTable(board),
      links(board),
    );
  }
  const { element, refresh } = liveBoard(first, draw, signal, query.get("tournament") || null);
  const isLatest = !query.get("tournament");
  const soFar = standingsSoFar(game.name);
  soFar.show(status);
  const followSeasons = followGames(visit);
  /** @param {import("./progress.js").Status} now */
  async function follow(now) {
    await refresh();
    soFar.show(now);
    await followSeasons(now);
  }
  const title = `${game.title} leaderboard`;
  const content = el(
    "div",
    { class: "standings" },
    el("h1", {}, title),
    new Clock(status, signal).countdown(() => [game]),
    !IS_ARCHIVE && liveStatus(status, [game], follow, signal, MOST_SO_FAR),
    isLatest && soFar.element,
    element,
  );
  return { title, content };
}
