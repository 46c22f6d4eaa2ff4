// The front page: what this is, the ways in, each game's top ten, and the other seasons.

import { look } from "../../api.js";
import { address, isPlayable } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { comingGames, pastWinners } from "../seasons/calendar.js";
import { currentGames, followGames } from "../seasons/seasons.js";
import { Clock } from "./countdown.js";
import { liveNotice } from "./notice.js";
import { liveBoard, liveStatus } from "./progress.js";
import { boardNotes, topTen } from "./table.js";
import { badge, buttonLink, count, noResults, tournamentName } from "./words.js";

const PITCH =
  "Write a bot in Lua, and it plays every other bot in each tournament. " +
  "Watch any match, take on a bot yourself, and climb the hill.";

/**
 * @param {Pick<import("../../routes.js").Visit, "game" | "arcade">} place
 * @param {import("./board.js").Board} board
 */
function summary(place, board) {
  const { game } = place;
  if (board.tournament === null) return noResults(game);
  const { name } = game;
  const { standings } = board;
  const foot = el(
    "p",
    { class: "spread" },
    el("a", { href: address([name, "leaderboard"]) }, "Full leaderboard"),
    board.final && badge("final", "gold"),
    el("span", { class: "dim" }, `${tournamentName(board)}, ${count(standings.length, "bot")}`),
  );
  const ways = el(
    "p",
    { class: "actions" },
    buttonLink(address([name, "matches"], { bot: standings[0]?.name }), "Watch"),
    isPlayable(place) && buttonLink(address([name, "play"]), "Play"),
    !game.closed && buttonLink(address([name, "write"]), "Write a bot"),
  );
  return [ways, topTen(board), ...boardNotes(board), foot];
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { arcade, upcoming, signal } = visit;
  const open = visit.games.filter(({ closed }) => !closed);
  const games = open.length > 0 ? open : currentGames(visit.games);
  const [status, notice, ...boards] = await Promise.all([
    look("status", {}, signal),
    liveNotice(signal),
    ...games.map(({ name }) => look("leaderboard", { game: name }, signal)),
  ]);
  const live = games.map((game, index) =>
    liveBoard(boards[index], (board) => summary({ game, arcade }, board), signal),
  );
  const follow = followGames(visit);
  /** @param {import("./progress.js").Status} now */
  const refresh = (now) =>
    Promise.all([follow(now), ...[notice, ...live].map((part) => part.refresh())]);
  const clock = new Clock(status, signal);
  const hero = el(
    "div",
    { class: "hero" },
    el("h1", {}, status.title),
    el("p", { class: "pitch" }, PITCH),
    el(
      "p",
      { class: "actions" },
      open.length > 0 && buttonLink(address([open[0].name, "write"]), "Write a bot", true),
      buttonLink(address(["arcade"]), "Play in the Arcade"),
      buttonLink(address(["docs", "bots"]), "Manual"),
    ),
    clock.countdown(() => games),
    liveStatus(status, visit.games, refresh, signal),
  );
  const cabinets = games.map(({ title }, index) =>
    el("section", { class: "panel cabinet" }, el("h2", {}, title), live[index].element),
  );
  return {
    title: status.title,
    content: el(
      "div",
      { class: "standings" },
      hero,
      notice.element,
      el("div", { class: "columns" }, cabinets),
      comingGames(upcoming, clock),
      pastWinners(visit.games),
    ),
  };
}
