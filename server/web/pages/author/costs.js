// For the organiser: what each bot of a game costs to play.

import { look } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { botLink, count, duration } from "../standings/words.js";

/**
 * @typedef {{bots: {name: string, seconds: number | null}[], tournament_seconds: number,
 *   cores: number, matches_per_bot: number, fitting_matches_per_bot: number | null,
 *   window_seconds: number}} Costs
 */

/**
 * @param {import("../../routes.js").Game} game
 * @param {AbortSignal} signal
 */
export async function costsPanel(game, signal) {
  /** @type {Costs} */
  const costs = await look("costs", { game: game.name }, signal);
  const { bots, tournament_seconds, cores, fitting_matches_per_bot: fitting } = costs;
  if (bots.length < 2) return null;
  const headings = ["Bot", "CPU seconds a run"].map((text) => el("th", { scope: "col" }, text));
  const rows = bots.map(({ name, seconds }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, botLink(game.name, name)),
      el("td", {}, seconds ? seconds.toFixed(3) : "not known"),
    ),
  );
  const parts = [el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows)];
  const sharing = Math.max(cores, 1);
  const length = `${duration(tournament_seconds / sharing)} on ${count(sharing, "core")}`;
  return el(
    "section",
    { class: "panel costs" },
    el("h2", {}, `What ${game.title} bots cost`),
    el("p", {}, `A tournament takes about ${length}, with ${costs.matches_per_bot} matches a bot.`),
    fitting === null
      ? null
      : el(
          "p",
          {},
          `To end within ${duration(costs.window_seconds)} it needs "matches_per_bot": ${fitting}. `,
          "Nights and periodic tournaments are sampled so by themselves, but a round or a final is not.",
        ),
    el("table", { class: "entry-record" }, parts),
  );
}
