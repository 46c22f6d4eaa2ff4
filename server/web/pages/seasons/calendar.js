// The front page's lists of the games to come, and of those that have ended.

import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { botLink } from "../standings/words.js";
import { endedGames } from "./seasons.js";

/** @typedef {import("../../routes.js").Game} Game */

/**
 * @param {import("../../routes.js").Upcoming[]} upcoming
 * @param {import("../standings/countdown.js").Clock} clock
 */
export function comingGames(upcoming, clock) {
  const items = upcoming.map((game) =>
    el(
      "li",
      { class: "panel" },
      el("h2", {}, game.title),
      clock.countdown(() => [game]),
    ),
  );
  return items.length > 0 && el("ul", { class: "coming", "aria-label": "Games to come" }, items);
}

/**
 * @param {string} game
 * @param {import("../../routes.js").Winner | null} winner
 * @param {string} page that shows how it won
 * @param {string} label
 */
function honour(game, winner, page, label) {
  if (!winner) return null;
  const { name, owner, tournament } = winner;
  return el(
    "p",
    {},
    el("a", { href: address([game, page], { tournament }) }, label),
    el(
      "span",
      {},
      el("strong", {}, botLink(game, name)),
      owner && owner !== name && el("span", { class: "dim" }, " by ", el("bdi", {}, owner)),
    ),
  );
}

/** @param {Game} game */
function pastGame({ name, title, winner, champion }) {
  return el(
    "li",
    {},
    el("h3", {}, el("a", { href: address([name]) }, title)),
    honour(name, winner, "leaderboard", "Final") ?? el("p", { class: "dim" }, "No winner yet"),
    honour(name, champion, "bracket", "Knock-out"),
  );
}

/** @param {Game[]} games */
export function pastWinners(games) {
  const items = endedGames(games).map(pastGame);
  const heading = el("h2", {}, "Past winners");
  return (
    items.length > 0 && el("section", { class: "panel winners" }, heading, el("ul", {}, items))
  );
}
