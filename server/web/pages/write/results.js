// What is beside the editor: the latest submission, and under it the latest try.

import { session } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { successiveSignals } from "../../signals.js";
import { el, fill } from "../../viewer/dom.js";
import { joiningForms } from "../author/joining.js";
import { enter } from "./entering.js";
import { spar } from "./sparring.js";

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
  const hint = "Try your bot to watch it here. Submit it to get a rank.";
  fill(sparring.element, el("p", { class: "empty" }, hint));
  desk.addEventListener("open", () => sparring.element.querySelector(".empty") || sparring.clear());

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

  async function tryDraft() {
    const signal = sparring.clear();
    if (!session()) return askToJoin(tryDraft);
    desk.note("Tried");
    entry.element.querySelector(".receipt")?.removeAttribute("open");
    fill(sparring.element, el("p", { class: "loading", role: "status" }, "Playing"));
    const shown = await spar(bench, desk.draft, signal).catch((e) => errorPanel(e, tryDraft));
    if (signal.aborted) return;
    fill(sparring.element, shown);
    reveal(sparring.element.querySelector(".finding, .stage") ?? sparring.element);
  }

  /** @param {Element} part is scrolled to, unless the author is at the editor or a new token */
  function reveal(part) {
    const isBusy = [desk.editor.element, welcome].some((each) =>
      each.contains(document.activeElement),
    );
    if (!isBusy) part.scrollIntoView({ block: "nearest" });
  }

  const content = () => `${desk.draft.name} ${desk.draft.source}`;
  /** The content of the latest submission. */
  let submitted = "";
  let isUndecided = false;

  async function submit(isStrict = true) {
    if (isUndecided && content() === submitted) return;
    sparring.clear();
    if (!session()) return askToJoin(submit);
    desk.note("Submitted");
    const signal = entry.clear();
    [submitted, isUndecided] = [content(), true];
    await enter({ bench, draft: desk.draft, place: entry.element, signal }, isStrict, submit);
    if (signal.aborted) return;
    isUndecided = false;
    dropStaleChoices();
    reveal(entry.element);
  }

  /** "Submit it anyway" must not be left to stand for a draft that has since changed. */
  function dropStaleChoices() {
    if (content() !== submitted) entry.element.querySelector(".choices")?.remove();
  }

  desk.addEventListener("change", dropStaleChoices);
  return { element, tryDraft, submit };
}
