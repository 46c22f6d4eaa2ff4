// Follows a submitted bot's provisional matches until it has a rank.

import { look } from "../../api.js";
import { isPassing, messageOf } from "../../errors.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { estimateGauge, lastEstimate } from "../standings/estimate.js";
import { count } from "../standings/words.js";
import { findingPanel } from "./findings.js";

const FIRST_POLL_MS = 50;
const LONGEST_POLL_MS = 500;
const CANCELLED =
  "It plays for no provisional rank: it was replaced, the contest has closed, or the game itself failed.";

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
function problemList({ game, desk }, { errors, skipped, forfeits, messages }) {
  if (errors + skipped + forfeits === 0)
    return [el("p", {}, "It had no error, skipped decision or forfeit in these matches.")];
  const counts = [
    count(forfeits, "forfeit"),
    count(errors, "error"),
    count(skipped, "skipped decision"),
  ];
  const panels = messages.map(({ message, match }) => {
    const link = el("a", { class: "button", href: address([game.name, "match", match]) }, "Watch");
    return findingPanel(desk.editor, "error", "In a match", message, link);
  });
  return [el("p", {}, `It had ${counts.join(", ")}.`), ...panels];
}

/**
 * @param {Bench} bench
 * @param {{standing: Standing, estimate: import("../standings/estimate.js").Estimate | null,
 *   problems?: Problems}} provisional
 */
function ranking(bench, { standing, estimate, problems }) {
  const { name: game } = bench.game;
  const { name, rank, entrants, opponents } = standing;
  return [
    el("p", { class: "entry-rank", role: "status" }, el("b", {}, `#${rank}`), ` of ${entrants}`),
    ...(estimate ? lastEstimate(estimate) : []),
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
 * Asks until the reply's state is another than `state`. What is asked about survives a restart of
 * the server, so this keeps waiting if that is unreachable or busy.
 * @param {() => Promise<any>} ask
 * @param {string} state
 * @param {(reply: any) => void} show is given null while the server does not answer
 */
export async function waitWhile(ask, state, show) {
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(2 * pause, LONGEST_POLL_MS)) {
    try {
      const reply = await ask();
      if (reply.state !== state) return reply;
      show(reply);
    } catch (error) {
      if (!isPassing(error)) throw error;
      show(null);
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 */
export async function followRank(bench, name, place, signal) {
  const { game } = bench;
  const gauge = estimateGauge();
  const bar = el("progress");
  const words = el("span", {}, "Playing for a rank");
  fill(place, gauge.element, el("label", { class: "field" }, words, bar));
  /** @param {any} reply */
  function show(reply) {
    if (!reply) return fill(words, "Waiting for the server");
    gauge.show(reply.estimate);
    Object.assign(bar, { max: reply.total, value: reply.done });
    return fill(words, `Playing for a rank: ${reply.done} of ${reply.total} games`);
  }
  try {
    const ask = () => look("provisional", { game: game.name, name }, signal);
    const reply = await waitWhile(ask, "running", show);
    fill(place, reply.state === "finished" ? ranking(bench, reply) : CANCELLED);
  } catch (error) {
    fill(place, messageOf(error));
  }
}
