// The front page: what this is, the ways in, and each game's top ten.

import { look } from "../../api.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { countdown } from "./countdown.js";
import { liveNotice } from "./notice.js";
import { liveBoard, liveStatus } from "./progress.js";
import { boardNotes, topTen } from "./table.js";
import { badge, buttonLink, count, noResults, tournamentName } from "./words.js";

/** @typedef {import("../../routes.js").Game} Game */

const PITCH =
  "Write a bot in Lua, and it plays every other bot in each tournament. " +
  "Watch any match, take on a bot yourself, and climb the hill.";

/**
 * @param {Game} game
 * @param {import("./board.js").Board} board
 */
function summary(game, board) {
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
    buttonLink(address([name, "play"]), "Play"),
    buttonLink(address([name, "write"]), "Write a bot"),
  );
  return [ways, topTen(board), ...boardNotes(board), foot];
}

/** @type {import("../../routes.js").Page} */
export async function render({ games, game: first, signal }) {
  const [status, notice, ...boards] = await Promise.all([
    look("status", {}, signal),
    liveNotice(signal),
    ...games.map(({ name }) => look("leaderboard", { game: name }, signal)),
  ]);
  const live = games.map((game, index) =>
    liveBoard(boards[index], (board) => summary(game, board), signal),
  );
  const refresh = () => Promise.all([notice, ...live].map((part) => part.refresh()));
  const hero = el(
    "div",
    { class: "hero" },
    el("h1", {}, status.title),
    el("p", { class: "pitch" }, PITCH),
    el(
      "p",
      { class: "actions" },
      buttonLink(address([first.name, "write"]), "Write a bot", true),
      buttonLink(address(["arcade"]), "Play in the Arcade"),
      buttonLink(address(["docs", "bots"]), "Manual"),
    ),
    countdown(status, signal),
    liveStatus(status, games, refresh, signal),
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
    ),
  };
}
