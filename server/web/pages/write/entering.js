// Submits a draft. One that would replace a version in play must first pass a strict trial.

import { act, look, session } from "../../api.js";
import { codeOf, errorPanel, messageOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";
import { revertButton, withdrawButton } from "../author/versions.js";
import { describeChosen } from "../standings/words.js";
import { findingPanel, markLines, reportCheck } from "./findings.js";
import { followRank, waitWhile } from "./ranking.js";
import { playDraft } from "./sparring.js";

/** @typedef {import("./write.js").Bench} Bench */
/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {{name: string, version: number, new: boolean, in_rounds?: string}} Receipt */

/**
 * One submission, and as much as is known of what became of it.
 * @typedef {object} Entry
 * @property {Draft} draft as it was submitted
 * @property {boolean} isStrict
 * @property {string} [fault] that a try or its strict trial has shown
 * @property {import("./own_bots.js").Bot} [earlier] the bot as it was in play before
 * @property {Promise<number>} [sent] its number on the server
 * @property {Receipt} [receipt]
 * @property {string} [refusal] for which there is no choice
 * @property {import("./findings.js").Check} [check] of a match after it was accepted
 */

/**
 * Where an entry is shown, until `signal` is aborted. `again` submits the open draft.
 * @typedef {{bench: Bench, place: HTMLElement, signal: AbortSignal,
 *   again: (isStrict: boolean) => void}} View
 */

const RECEIVED =
  "Received, and waiting for its trial. It counts even if you leave: your account page " +
  "tells what became of it.";
const BUSY = "The server is too busy to take it. Keep this tab open, and it will try again.";
const LONGEST_LOOK_MS = 250;
const BUSY_PAUSE_MS = 1000;
const BUSY_TRIES = 60;
const STRICT_REFUSAL = /^\S+ was not accepted, as its trial was strict[^:]*: (.*)/s;

/** @type {Map<string, object>} the last submission that this tab has sent for each bot */
const latest = new Map();

/**
 * The trial gives no advice, so that comes from a match of its own.
 * @param {Entry} entry
 * @param {View} view
 */
async function advise(entry, view) {
  const { bench, place, signal } = view;
  const { draft } = entry;
  const seats = Number(bench.seats.value);
  const opponent = seats > 1 ? bench.opponent.value || draft.name : "";
  fill(place, el("p", { class: "dim" }, "Checking it in a whole match."));
  try {
    const check = entry.check ?? (await playDraft(draft, { opponent, seats }, false, signal)).check;
    fill(place, reportCheck(bench.desk.editor, draft.source, check, !entry.check));
    entry.check = check;
  } catch (error) {
    const panel = errorPanel(error, () => advise(entry, view));
    fill(place, el("p", {}, "It could not be checked for slips:"), panel);
  }
}

/**
 * @param {Entry} entry
 * @param {Receipt} receipt
 * @param {View} view
 */
function showReceipt(entry, { name, version, new: isNew, in_rounds }, view) {
  const { bench, place, signal } = view;
  const bot = { game: bench.game.name, name };
  /** @param {string} words */
  const undone = (words) => async () => {
    fill(place, el("p", { class: "panel", role: "status" }, words));
    await bench.bots.refresh();
  };
  const before = entry.earlier?.version !== version && entry.earlier?.version;
  const ways = [
    before && revertButton(bot, before, undone(`${name} is back at version ${before}.`)),
    withdrawButton(bot, undone(`${name} is withdrawn.`)),
  ];
  const [advice, rank] = [el("div"), el("div")];
  advise(entry, { ...view, place: advice });
  followRank(bench, name, rank, signal);
  const receipt = el(
    "details",
    { class: "panel receipt", open: true },
    el("summary", {}, el("h2", {}, `${name} is in, as version ${version}`)),
    !isNew && el("p", {}, "It has had this source before, so that version plays."),
    in_rounds && el("p", {}, describeChosen(in_rounds)),
    advice,
    rank,
    el("p", { class: "fields" }, ways),
  );
  fill(place, receipt);
}

/**
 * @param {Entry} entry
 * @param {View} view
 * @returns {number | undefined} the line that is to blame
 */
function showRefusal(entry, { bench, place, again }) {
  const { draft, fault, refusal } = entry;
  const { editor } = bench.desk;
  const bot = bench.bots.findInPlay(draft.name);
  const stays =
    bot && el("p", { class: "stays" }, `Version ${bot.version} of ${bot.name} still plays.`);
  const message = refusal ?? fault ?? "";
  function keep() {
    entry.refusal = message;
    fill(place, stays);
  }
  if (bot && !refusal) {
    const choices = [
      button(`Keep version ${bot.version}`, keep, "primary"),
      button("Submit it anyway", () => again(false)),
    ];
    const heading = "This version has a fault. Should it replace the one in play?";
    const question = findingPanel(editor, "error", heading, message);
    fill(place, question, stays, el("p", { class: "fields choices" }, choices));
  } else {
    fill(place, findingPanel(editor, "error", "It was not entered", message), stays);
  }
  return markLines(editor, draft.source, { errors: [message] });
}

/**
 * In a rush the server has no room for every large bot at once, and then has taken nothing. One
 * that is sent again must not overtake a newer one, nor go to another account.
 * @param {{game: string, name: string, source: string, strict: boolean}} submission
 * @param {() => void} onBusy
 * @returns {Promise<number>}
 */
async function submitPatiently(submission, onBusy) {
  const bot = `${submission.game} ${submission.name.normalize("NFKC").toLowerCase()}`;
  const token = session()?.token;
  latest.set(bot, submission);
  for (let tries = 1; ; tries++) {
    try {
      return (await act("submit", { ...submission, wait: false })).submission;
    } catch (error) {
      if (codeOf(error) !== "busy" || tries === BUSY_TRIES) throw error;
      onBusy();
      await new Promise((resolve) => setTimeout(resolve, BUSY_PAUSE_MS));
      if (latest.get(bot) !== submission || session()?.token !== token) throw error;
    }
  }
}

/**
 * It takes no signal, because leaving the page must not call it off.
 * @param {Entry} entry
 * @param {import("./own_bots.js").OwnBots} bots
 * @param {() => void} onBusy
 * @returns {Promise<number>} 0 if it is not sent, since the author must first be asked
 */
async function send(entry, bots, onBusy) {
  const { game, name, source } = entry.draft;
  // It may have been entered a moment ago, from elsewhere. A deadline allows little time to find out.
  const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_LOOK_MS));
  await Promise.race([bots.refresh().catch(() => {}), patience]);
  entry.earlier = bots.findInPlay(name);
  const strict = entry.isStrict && Boolean(entry.earlier);
  if (strict && entry.fault) return 0;
  entry.fault = undefined;
  return submitPatiently({ game, name, source, strict }, onBusy);
}

/**
 * Sends it if that is yet to be done, and notes in it what the server decides.
 * @param {Entry} entry
 * @param {View} view
 */
async function decide(entry, { bench, place, signal }) {
  const status = el("p", { class: "loading", role: "status" }, "On trial");
  fill(place, status);
  try {
    entry.sent ??= send(entry, bench.bots, () => fill(status, BUSY));
    const submission = await entry.sent;
    if (!submission) return;
    const ask = () => look("submission", { submission }, signal);
    const receipt = await waitWhile(ask, "waiting", () => fill(status, RECEIVED));
    signal.throwIfAborted(); // another draft may be open
    bench.desk.save({ version: receipt.version });
    entry.receipt = receipt;
  } catch (error) {
    if (signal.aborted || codeOf(error) === "unreachable") throw error;
    entry.fault = STRICT_REFUSAL.exec(messageOf(error))?.[1];
    if (!entry.fault) entry.refusal = messageOf(error);
  }
}

/**
 * Resolves once the submission is decided. The rank follows later.
 * @param {Entry} entry
 * @param {View} view
 */
export async function followEntry(entry, view) {
  const { bench, place, signal, again } = view;
  const isNews = !entry.sent || !(entry.receipt || entry.refusal || entry.fault);
  try {
    if (isNews) await decide(entry, view);
    signal.throwIfAborted();
  } catch (error) {
    const retry = () => again(true);
    if (!signal.aborted) fill(place, errorPanel(error, retry));
    return;
  }
  const { receipt } = entry;
  if (!receipt) {
    const line = showRefusal(entry, view);
    if (line && isNews) bench.desk.editor.goTo(line, !entry.fault);
  } else if (isNews || bench.bots.findInPlay(receipt.name)?.version === receipt.version) {
    showReceipt(entry, receipt, view);
  }
  if (isNews) await bench.bots.refresh().catch(() => {}); // the next poll tries again
}
