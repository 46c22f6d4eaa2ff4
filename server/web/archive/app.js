// Starts an archive's site, which has only the pages of results.

import { render as match } from "../pages/matches/match.js";
import { render as matches } from "../pages/matches/matches.js";
import { render as bot } from "../pages/standings/bot.js";
import { render as leaderboard } from "../pages/standings/leaderboard.js";
import { render as matrix } from "../pages/standings/matrix.js";
import { problem } from "../pages/standings/words.js";
import { parse } from "../routes.js";
import { el, fill } from "../viewer/dom.js";
import { contents } from "./files.js";
import { drawHeader } from "./header.js";

/** @type {Record<string, import("../routes.js").Page | undefined>} */
const PAGES = { front: leaderboard, leaderboard, matrix, matches, match, bot };

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

/** @param {AbortSignal} signal */
async function draw(signal) {
  const { title: contest, game } = await contents();
  const { page, ...visit } = parse(location.hash, { games: [game], arcade: [] });
  const render = PAGES[page ?? ""];
  drawHeader(contest, game.name, page);
  if (!render) throw new Error("There is no such page.");
  const { title, content } = await render({ ...visit, signal });
  signal.throwIfAborted();
  document.title = `${title} · ${contest}`;
  fill(main, content);
}

function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  scrollTo(0, 0);
  fill(main, el("p", { class: "loading", role: "status" }, "Loading"));
  draw(signal).catch((error) => signal.aborted || fill(main, problem(error)));
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  show();
});
show();
