// Submits a draft. One that would replace a version in play must first pass a strict trial.

import { act, look } from "../../api.js";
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
/** @typedef {import("./own_bots.js").Bot} Bot */

/**
 * One submission. `earlier` is the bot as it was in play before, if it was.
 * @typedef {{bench: Bench, draft: Draft, earlier?: Bot, place: HTMLElement,
 *   signal: AbortSignal}} Entry
 */

const RECEIVED =
  "Received, and waiting for its trial. It counts even if you leave: your account page " +
  "tells what became of it.";
const LONGEST_LOOK_MS = 250;
const STRICT_REFUSAL = /^\S+ was not accepted, as its trial was strict[^:]*: (.*)/s;

/**
 * The trial is short, so the advice comes from a whole match.
 * @param {Entry} entry
 * @param {HTMLElement} place
 */
async function advise(entry, place) {
  const { bench, draft, signal } = entry;
  const seats = Number(bench.seats.value);
  const opponent = seats > 1 ? bench.opponent.value || draft.name : "";
  fill(place, el("p", { class: "dim" }, "Checking it in a whole match."));
  try {
    const { check } = await playDraft(draft, { opponent, seats }, false, signal);
    fill(place, reportCheck(bench.desk.editor, draft.source, check));
  } catch (error) {
    const panel = errorPanel(error, () => advise(entry, place));
    fill(place, el("p", {}, "It could not be checked for slips:"), panel);
  }
}

/**
 * @param {Entry} entry
 * @param {{name: string, version: number, new: boolean, in_rounds?: string}} receipt
 */
function showReceipt(entry, { name, version, new: isNew, in_rounds }) {
  const { bench, earlier, place, signal } = entry;
  const bot = { game: bench.game.name, name };
  /** @param {string} words */
  const undone = (words) => async () => {
    fill(place, el("p", { class: "panel", role: "status" }, words));
    await bench.bots.refresh();
  };
  const before = earlier?.version !== version && earlier?.version;
  const ways = [
    before && revertButton(bot, before, undone(`${name} is back at version ${before}.`)),
    withdrawButton(bot, undone(`${name} is withdrawn.`)),
  ];
  const [advice, rank] = [el("div"), el("div")];
  advise(entry, advice);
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
 * @param {unknown} error
 * @param {(isStrict: boolean) => void} again
 */
function showRefusal({ bench, draft, earlier, place }, error, again) {
  if (codeOf(error) === "unreachable")
    return fill(
      place,
      errorPanel(error, () => again(true)),
    );
  const { editor } = bench.desk;
  const fault = STRICT_REFUSAL.exec(messageOf(error))?.[1];
  const message = fault ?? messageOf(error);
  markLines(editor, draft.source, { errors: [message] }, !fault);
  const stays =
    earlier &&
    el("p", { class: "stays" }, `Version ${earlier.version} of ${earlier.name} still plays.`);
  if (!fault)
    return fill(place, findingPanel(editor, "error", "It was not entered", message), stays);
  const choices = [
    button(`Keep version ${earlier?.version}`, () => fill(place, stays), "primary"),
    button("Submit it anyway", () => again(false)),
  ];
  const heading = "This version has a fault. Should it replace the one in play?";
  const question = findingPanel(editor, "error", heading, message);
  return fill(place, question, stays, el("p", { class: "fields choices" }, choices));
}

/**
 * It may have been entered a moment ago, from elsewhere. A deadline allows little time to find out.
 * @param {import("./own_bots.js").OwnBots} bots
 * @param {string} name
 */
async function findInPlay(bots, name) {
  const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_LOOK_MS));
  await Promise.race([bots.refresh().catch(() => {}), patience]);
  const bot = bots.find(name);
  return bot?.status === "active" ? bot : undefined;
}

/**
 * Resolves once the submission is decided. The rank follows later.
 * @param {Entry} entry
 * @param {boolean} isStrict
 * @param {(isStrict: boolean) => void} again submits the open draft
 */
export async function enter(entry, isStrict, again) {
  const { bench, draft, place, signal } = entry;
  const { game, name, source } = draft;
  const status = el("p", { class: "loading", role: "status" }, "On trial");
  fill(place, status);
  try {
    entry.earlier = await findInPlay(bench.bots, name);
    const request = { game, name, source, wait: false, strict: isStrict && Boolean(entry.earlier) };
    // It has no signal, because leaving the page must not call it off.
    const { submission } = await act("submit", request);
    const ask = () => look("submission", { submission }, signal);
    const receipt = await waitWhile(ask, "waiting", () => fill(status, RECEIVED));
    bench.desk.setVersion(draft, receipt.version);
    showReceipt(entry, receipt);
  } catch (error) {
    if (!signal.aborted) showRefusal(entry, error, again);
  }
  await bench.bots.refresh().catch(() => {}); // the next poll tries again
}
