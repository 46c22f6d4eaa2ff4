// The panels of a bot's page that show its opponents, its problems and its versions.

import { act, session } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { address } from "../../routes.js";
import { splitFiles } from "../../source_files.js";
import { el, fill } from "../../viewer/dom.js";
import { revertButton } from "../author/versions.js";
import { played, shareOf } from "./board.js";
import { badge, botLink, count, moment, record, recordInWords } from "./words.js";

const OPPONENTS_SHOWN = 5;

/** @typedef {import("./board.js").Tally & {name: string, copy_of?: string | null}} Opponent */
/** @typedef {{version: number, hash: string, size: number, created_at: string}} Version */

/**
 * @typedef {{errors: number, skipped: number, forfeits: number,
 *   messages: {message: string, match: string}[]}} Problems
 */

/**
 * @typedef {{game: string, name: string, owner: string, version: number, status: string,
 *   reason: string | null, benched: boolean, versions: Version[], provisional: string | null,
 *   may_read_source: boolean, is_ranked: boolean, history: import("./rank_chart.js").Ranked[],
 *   problems?: Problems}} Bot
 */

/**
 * @param {string} title
 * @param {...(import("../../viewer/dom.js").Child | import("../../viewer/dom.js").Child[])} children
 */
export function panel(title, ...children) {
  return el("section", { class: "panel" }, el("h2", {}, title), ...children);
}

/**
 * The opponents against which the bot did best and worst. "Best" leaves out those against which it
 * won no points, and "worst" those against which it won every point.
 * @param {Bot} bot
 * @param {Opponent[]} opponents
 * @param {Record<string, number | null>} source query parameters that select the matches
 */
export function rivals({ game, name }, opponents, source) {
  const sorted = opponents
    .filter((each) => played(each) && !each.copy_of)
    .sort((a, b) => shareOf(b) - shareOf(a));
  const half = Math.ceil(sorted.length / 2);
  const best = sorted
    .filter((opponent) => shareOf(opponent) > 0)
    .slice(0, Math.min(OPPONENTS_SHOWN, half));
  const worst = sorted
    .slice(best.length)
    .filter((opponent) => shareOf(opponent) < 1)
    .reverse()
    .slice(0, OPPONENTS_SHOWN);
  /** @param {Opponent} opponent */
  function row(opponent) {
    const href = address([game, "matches"], { ...source, bot: name, opponent: opponent.name });
    const label = `Matches against ${opponent.name}: ${recordInWords(opponent)}`;
    return el(
      "tr",
      {},
      el("th", { scope: "row", class: "rival" }, botLink(game, opponent.name)),
      el("td", {}, el("a", { href, "aria-label": label, title: label }, record(opponent))),
    );
  }
  /** @type {(title: string, kind: string, listed: Opponent[]) => Node[]} */
  const table = (title, kind, listed) => {
    const headings = [
      el("th", { scope: "col", class: "rival" }, title),
      el("th", { scope: "col" }, "Won–lost–drawn"),
    ];
    const parts = [el("thead", {}, el("tr", {}, headings)), el("tbody", {}, listed.map(row))];
    return listed.length ? [el("table", { class: `results rivals ${kind}` }, parts)] : [];
  };
  return [...table("Best against", "best", best), ...table("Worst against", "worst", worst)];
}

/**
 * @param {string} game
 * @param {Problems} problems
 */
export function problemReport(game, { errors, skipped, forfeits, messages }) {
  if (errors + skipped + forfeits === 0) {
    return [el("p", { class: "dim" }, "No errors, skipped decisions or forfeits.")];
  }
  const counts = [count(errors, "error"), count(skipped, "skipped decision")];
  const items = messages.map(({ message, match }) =>
    el(
      "li",
      {},
      el("pre", {}, message),
      el("a", { href: address([game, "match", match]) }, "Watch"),
    ),
  );
  return [
    el("p", {}, `${counts.join(", ")} and ${count(forfeits, "forfeit")}.`),
    el("ul", { class: "problems" }, items),
  ];
}

/**
 * @param {Bot} bot
 * @param {number} version
 * @param {AbortSignal} signal
 */
export async function sourceListing({ game, name }, version, signal) {
  const element = el("div");
  async function load() {
    try {
      const { source } = await act("source", { game, name, version }, { signal });
      fill(
        element,
        splitFiles(source).flatMap(({ path, text }) => [
          path && el("h4", {}, el("code", {}, path)),
          el("pre", { class: "listing", tabindex: 0 }, text),
        ]),
      );
    } catch (error) {
      fill(element, errorPanel(error, load));
    }
  }
  await load();
  return element;
}

/**
 * Each version expands to show its source, if the visitor may read it.
 * @param {Bot} bot
 * @param {AbortSignal} signal
 * @param {() => void} [onReverted] if given, the bot's owner can put any version in play
 */
export function versionList(bot, signal, onReverted) {
  const mayRevert = onReverted && bot.owner === session()?.name && bot.status !== "disqualified";
  const items = bot.versions.map(({ version, hash, size, created_at }) => {
    const facts = [
      el("strong", {}, `Version ${version}`),
      version === bot.version && badge("current", "good"),
      el("span", { class: "dim" }, " ", moment(created_at), ` · ${count(size, "byte")} · `),
      el("code", { class: "dim", title: hash }, hash.slice(0, 8)),
    ];
    if (!bot.may_read_source) return el("li", {}, facts);
    const body = el("div", {}, el("p", { class: "loading" }, "Loading"));
    const details = el("details", {}, el("summary", {}, facts), body);
    const load = async () => fill(body, await sourceListing(bot, version, signal));
    details.addEventListener("toggle", load, { once: true });
    const isInPlay = version === bot.version && bot.status === "active";
    return el(
      "li",
      {},
      details,
      mayRevert && !isInPlay && revertButton(bot, version, onReverted, "Put in play"),
    );
  });
  const note = bot.may_read_source
    ? "Open a version to read its source."
    : "Only its owner and the organiser may read its source.";
  return [el("ul", { class: "version-list" }, items), el("p", { class: "dim" }, note)];
}
