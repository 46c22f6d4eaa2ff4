// Starts an archive's site, which has only the pages of results.

import { startNavigation } from "../navigation.js";
import { render as bracket } from "../pages/knockout/bracket.js";
import { render as match } from "../pages/matches/match.js";
import { render as matches } from "../pages/matches/matches.js";
import { render as bot } from "../pages/standings/bot.js";
import { render as leaderboard } from "../pages/standings/leaderboard.js";
import { render as matrix } from "../pages/standings/matrix.js";
import { parse } from "../routes.js";
import { contents } from "./files.js";
import { drawHeader } from "./header.js";

/** @type {Record<string, import("../routes.js").Page | undefined>} */
const PAGES = { front: leaderboard, leaderboard, matrix, matches, bracket, match, bot };

startNavigation(async (stay) => {
  const { title: contest, game, board } = await contents();
  const { page, ...visit } = parse(location.hash, { games: [game], arcade: [], upcoming: [] });
  const render = PAGES[page ?? ""];
  drawHeader(contest, game.name, page, Boolean(board.bracket));
  if (!render) throw new Error("There is no such page.");
  const { title, content } = await render({ ...visit, game, ...stay });
  stay.signal.throwIfAborted();
  document.title = `${title} · ${contest}`;
  return content;
});
