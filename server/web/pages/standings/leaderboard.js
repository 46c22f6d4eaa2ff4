// A game's full leaderboard: the latest, which updates itself, or an earlier one.

import { IS_ARCHIVE, look } from "../../api.js";
import { downloadLink } from "../../downloads.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { bracketAddress, isKnockout } from "../knockout/ties.js";
import { followGames } from "../seasons/seasons.js";
import { fetchBoard } from "./board.js";
import { Clock } from "./countdown.js";
import { explainOrder } from "./key.js";
import { liveBoard, liveStatus } from "./progress.js";
import { standingsSoFar } from "./so_far.js";
import { boardNotes, fullTable } from "./table.js";
import { tournamentHeading } from "./tournaments.js";
import { explainSeats, noResults } from "./words.js";

/** @typedef {import("./board.js").Board} Board */

const MOST_SO_FAR = 500;

/** @param {Board} board */
function explanation(board) {
  const more = el("a", { href: address(["docs", "ranking"]) }, "How ranking works");
  return el(
    "p",
    { class: "dim explanation" },
    explainOrder(board),
    explainSeats(board),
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
