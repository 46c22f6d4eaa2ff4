// What is beside the editor: the latest submission, and under it the latest try.

import { session } from "../../api.js";
import { errorPanel } from "../../errors.js";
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
  let latest = new AbortController();
  /** Stops the work before, and gives the signal of the next. */
  function clear() {
    latest.abort();
    latest = new AbortController();
    fill(element);
    return AbortSignal.any([pageSignal, latest.signal]);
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
  const trial = createSlot("write-try", pageSignal);
  const element = el("div", { class: "write-result" }, welcome, entry.element, trial.element);
  const hint = "Try your bot to watch it here. Submit it to get a rank.";
  fill(trial.element, el("p", { class: "empty" }, hint));
  desk.addEventListener("open", () => trial.element.querySelector(".empty") || trial.clear());

  /** @param {() => void} proceed */
  function askToJoin(proceed) {
    const forms = joiningForms(registration, async (token) => {
      fill(welcome, token);
      await bots.refresh().catch(() => {}); // `proceed` meets the same failure, and shows it
      proceed();
    });
    fill(trial.element, el("p", {}, "This needs an account. Your draft stays as it is."), forms);
    forms.querySelector("input")?.focus();
  }

  async function tryDraft() {
    const signal = trial.clear();
    if (!session()) return askToJoin(tryDraft);
    desk.note("Tried");
    entry.element.querySelector(".receipt")?.removeAttribute("open");
    fill(trial.element, el("p", { class: "loading", role: "status" }, "Playing"));
    const shown = await spar(bench, desk.draft, signal).catch((e) => errorPanel(e, tryDraft));
    if (signal.aborted) return;
    fill(trial.element, shown);
    reveal(trial.element);
  }

  /** @param {HTMLElement} part is scrolled to, unless the author has been sent to the editor */
  function reveal(part) {
    if (!desk.editor.element.contains(document.activeElement))
      part.scrollIntoView({ block: "nearest" });
  }

  /** @type {string | undefined} the name and source of the submission that is on trial */
  let onTrial;

  async function submit(isStrict = true, draft = desk.draft) {
    const content = `${draft.name} ${draft.source}`;
    if (content === onTrial) return;
    trial.clear();
    if (!session()) return askToJoin(submit);
    if (draft === desk.draft) desk.note("Submitted");
    const known = bots.find(draft.name);
    const earlier = known?.status === "active" ? known : undefined;
    const signal = entry.clear();
    onTrial = content;
    const place = entry.element;
    await enter({ bench, draft, earlier, place, signal }, isStrict, (strictly) =>
      submit(strictly, draft),
    );
    if (signal.aborted) return;
    onTrial = undefined;
    reveal(place);
  }

  return { element, tryDraft, submit };
}
