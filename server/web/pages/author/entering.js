// Submits a draft, and follows its provisional matches until it has a rank.

import { act, look, Refusal } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { messageOf } from "./asking.js";
import { counted, faultPanel } from "./faults.js";

const POLL_MILLISECONDS = 500;

/** @typedef {import("./write.js").Bench} Bench */
/** @typedef {{name: string, wins: number, losses: number, draws: number}} Tally */
/** @typedef {Tally & {rank: number, entrants: number, opponents: Tally[]}} Standing */
/**
 * @typedef {{errors: number, skipped: number, forfeits: number,
 *   messages: {message: string, match: string}[]}} Problems
 */

/**
 * @param {string} game
 * @param {Standing} standing
 */
function recordTable(game, { name: bot, opponents }) {
  const headings = ["Against", "Won", "Lost", "Drawn"].map((text) => el("th", {}, text));
  const rows = opponents.map(({ name, wins, losses, draws }) => {
    const href = address([game, "matches"], { provisional: 1, bot, opponent: name });
    const counts = [wins, losses, draws].map((count) => el("td", {}, count));
    return el("tr", {}, el("th", { scope: "row" }, el("a", { href }, name)), counts);
  });
  const head = el("thead", {}, el("tr", {}, headings));
  return el("table", { class: "entry-record" }, head, el("tbody", {}, rows));
}

/**
 * @param {Bench} bench
 * @param {Problems} problems
 */
function problemList({ game, editor }, { errors, skipped, forfeits, messages }) {
  if (errors + skipped + forfeits === 0) return [el("p", {}, "It played without a fault.")];
  const counts = [
    counted(forfeits, "forfeit"),
    counted(errors, "error"),
    counted(skipped, "skipped decision"),
  ];
  const panels = messages.map(({ message, match }) => {
    const link = el("a", { class: "button", href: address([game.name, "match", match]) }, "Watch");
    return faultPanel(editor, "In a match", message, link);
  });
  return [el("p", {}, `It had ${counts.join(", ")}.`), ...panels];
}

/**
 * @param {Bench} bench
 * @param {{standing: Standing, problems?: Problems}} provisional
 */
function ranking(bench, { standing, problems }) {
  const { name: game } = bench.game;
  const { name, rank, entrants, opponents } = standing;
  return [
    el("p", { class: "entry-rank", role: "status" }, el("b", {}, `#${rank}`), ` of ${entrants}`),
    el(
      "p",
      { class: "dim" },
      "This rank is provisional. The next tournament puts ",
      el("a", { href: address([game, "bot", name]) }, name),
      " on the ",
      el("a", { href: address([game, "leaderboard"]) }, "leaderboard"),
      ".",
    ),
    ...(problems ? problemList(bench, problems) : []),
    opponents.length ? recordTable(game, standing) : el("p", {}, "It has nobody to play yet."),
  ];
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {HTMLElement} place
 */
async function follow(bench, name, place) {
  const { game, signal } = bench;
  const bar = el("progress");
  const words = el("span", {}, "Playing for a rank");
  fill(place, el("label", { class: "field" }, words, bar));
  while (!signal.aborted) {
    try {
      const provisional = await look("provisional", { game: game.name, name }, signal);
      const { state, done, total } = provisional;
      if (state === "finished") return fill(place, ranking(bench, provisional));
      if (state !== "running") return fill(place, `Its provisional matches were ${state}.`);
      Object.assign(bar, { max: total, value: done });
      fill(words, `Playing for a rank: ${done} of ${total} games`);
    } catch (error) {
      // The matches survive a server restart, so keep waiting if it is unreachable or busy.
      const willPass = error instanceof Refusal && ["unreachable", "busy"].includes(error.code);
      if (!willPass) return fill(place, messageOf(error));
      fill(words, "Waiting for the server");
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/**
 * @param {Bench} bench
 * @param {import("./draft.js").Draft} draft
 * @param {(name: string) => void} onAccepted
 * @returns {Promise<import("./write.js").Report>}
 */
export async function enter(bench, draft, onAccepted) {
  const { game, editor, signal } = bench;
  /** @type {{name: string, version: number, new: boolean, warnings: string[]}} */
  const entry = await act("submit", { game: game.name, ...draft }, { signal });
  onAccepted(entry.name);
  const progress = el("div");
  follow(bench, entry.name, progress);
  const content = el(
    "div",
    { class: "panel" },
    el("h2", {}, `${entry.name} is in, as version ${entry.version}`),
    !entry.new && el("p", {}, "It has had this source before, so there is no new version."),
    entry.warnings.map((warning) => faultPanel(editor, "A warning from its trial", warning)),
    progress,
  );
  return { content, fault: entry.warnings[0] };
}
