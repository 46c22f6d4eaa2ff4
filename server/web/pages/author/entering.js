// Submits a draft, and follows its provisional matches until it has a rank.

import { act, look, Refusal } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { estimateGauge, lastEstimate } from "../standings/estimate.js";
import { messageOf } from "./asking.js";
import { counted, faultPanel } from "./faults.js";

const FIRST_POLL_MS = 50;
const LONGEST_POLL_MS = 500;
const RECEIVED =
  "Received, and waiting for its trial. It counts even if you leave: your account page " +
  "tells what became of it.";
const CANCELLED = "It plays for no provisional rank: it was replaced, or the contest has closed.";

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
async function waitWhile(ask, state, show) {
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(2 * pause, LONGEST_POLL_MS)) {
    try {
      const reply = await ask();
      if (reply.state !== state) return reply;
      show(reply);
    } catch (error) {
      if (!(error instanceof Refusal && ["unreachable", "busy"].includes(error.code))) throw error;
      show(null);
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * @param {Bench} bench
 * @param {string} name
 * @param {HTMLElement} place
 */
async function follow(bench, name, place) {
  const { game, signal } = bench;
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

/**
 * @param {Bench} bench
 * @param {import("./draft.js").Draft} draft
 * @param {(name: string) => void} onAccepted
 * @returns {Promise<import("./write.js").Report>}
 */
export async function enter(bench, draft, onAccepted) {
  const { game, editor, signal, status } = bench;
  const request = { game: game.name, ...draft, wait: false };
  const { submission } = await act("submit", request, { signal });
  /** @type {{name: string, version: number, new: boolean, warnings: string[]}} */
  const entry = await waitWhile(
    () => look("submission", { submission }, signal),
    "waiting",
    () => fill(status, RECEIVED),
  );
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
