// What is beside the editor: the open draft's latest submission, and under it its latest try.

import { session } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { successiveSignals } from "../../signals.js";
import { el, fill } from "../../viewer/dom.js";
import { joiningForms } from "../author/joining.js";
import { followEntry } from "./entering.js";
import { faultIn } from "./findings.js";
import { showTry, spar } from "./sparring.js";

/** @typedef {import("./entering.js").Entry} Entry */
/** @typedef {import("./sparring.js").Try} Try */

const HINT = "Try your bot to watch it here. Submit it to get a rank.";

/** @type {Map<string, {tried?: Try, entered?: Entry}>} by a draft's id. It outlasts the page */
const works = new Map();

/**
 * A place for one piece of work at a time.
 * @param {string} kind its class
 * @param {AbortSignal} pageSignal
 */
function createSlot(kind, pageSignal) {
  const element = el("div", { class: kind });
  const nextSignal = successiveSignals(pageSignal);
  /** Stops the work before, and gives the signal of the next. */
  function clear() {
    const signal = nextSignal();
    fill(element);
    return signal;
  }
  return { element, clear };
}

/**
 * @param {import("./write.js").Bench} bench
 * @param {string} registration
 * @param {AbortSignal} pageSignal
 */
export function createResults(bench, registration, pageSignal) {
  const { desk, bots } = bench;
  const welcome = el("div");
  const entry = createSlot("write-entry", pageSignal);
  const sparring = createSlot("write-try", pageSignal);
  const element = el("div", { class: "write-result" }, welcome, entry.element, sparring.element);

  function openWork() {
    const work = works.get(desk.draft.id) ?? {};
    works.set(desk.draft.id, work);
    return work;
  }

  /** @param {() => void} proceed */
  function askToJoin(proceed) {
    const forms = joiningForms(registration, async (token) => {
      fill(welcome, token);
      await bots.refresh().catch(() => {}); // `proceed` meets the same failure, and shows it
      proceed();
    });
    fill(sparring.element, el("p", {}, "This needs an account. Your draft stays as it is."), forms);
    forms.querySelector("input")?.focus();
  }

  /**
   * @param {Promise<Try> | Try} playing
   * @param {AbortSignal} signal
   */
  async function watch(playing, signal) {
    fill(sparring.element, el("p", { class: "loading", role: "status" }, "Playing"));
    const work = openWork();
    try {
      work.tried = await playing;
      fill(sparring.element, await showTry(bench, work.tried, signal));
    } catch (error) {
      if (!signal.aborted) fill(sparring.element, errorPanel(error, tryDraft));
    }
  }

  async function tryDraft() {
    const signal = sparring.clear();
    if (!session()) return askToJoin(tryDraft);
    desk.note("Tried");
    entry.element.querySelector(".receipt")?.removeAttribute("open");
    await watch(spar(bench, desk.draft, signal), signal);
    if (signal.aborted) return;
    reveal(sparring.element.querySelector(".finding, .stage") ?? sparring.element);
  }

  /** @param {Element} part is scrolled to, unless the author is at the editor or a new token */
  function reveal(part) {
    const isBusy = [desk.editor.element, welcome].some((each) =>
      each.contains(document.activeElement),
    );
    if (!isBusy) part.scrollIntoView({ block: "nearest" });
  }

  /** Whether the open draft is as it was last submitted. */
  function isAsSubmitted() {
    const { name, source } = openWork().entered?.draft ?? {};
    return name === desk.draft.name && source === desk.draft.source;
  }

  /** "Submit it anyway" must not be left to stand for a draft that has since changed. */
  function dropStaleChoices() {
    if (!isAsSubmitted()) entry.element.querySelector(".choices")?.remove();
  }

  /** @type {Entry | null} the one that is on show, while it waits for the server */
  let undecided = null;

  /**
   * @param {Entry} entered
   * @param {AbortSignal} signal
   */
  async function follow(entered, signal) {
    undecided = entered;
    await followEntry(entered, { bench, place: entry.element, signal, again: submit });
    if (signal.aborted) return;
    undecided = null;
    dropStaleChoices();
  }

  async function submit(isStrict = true) {
    const work = openWork();
    if (undecided === work.entered && isAsSubmitted()) return;
    sparring.clear();
    if (!session()) return askToJoin(submit);
    desk.note("Submitted");
    const { draft } = desk;
    const fault = work.tried?.source === draft.source ? faultIn(work.tried.check) : undefined;
    work.entered = { draft, isStrict, fault };
    const signal = entry.clear();
    await follow(work.entered, signal);
    if (!signal.aborted) reveal(entry.element);
  }

  function showWork() {
    const { tried, entered } = openWork();
    const [trying, entering] = [sparring.clear(), entry.clear()];
    if (tried) watch(tried, trying);
    if (entered) follow(entered, entering);
    if (!tried && !entered) fill(sparring.element, el("p", { class: "empty" }, HINT));
  }

  desk.addEventListener("open", showWork);
  desk.addEventListener("change", dropStaleChoices);
  return { element, tryDraft, submit };
}
