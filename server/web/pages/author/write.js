// The page on which a bot is written, tried and submitted.

import { look, session } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { countdown } from "../standings/countdown.js";
import { field, messageOf, wordInput } from "./asking.js";
import { keepDraft, keptDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { enter } from "./entering.js";
import { faultPanel, lineOf } from "./faults.js";
import { joiningForms } from "./joining.js";
import { createOrigins } from "./origins.js";
import { spar } from "./sparring.js";

/** @typedef {import("../../routes.js").Game} Game */
/** @typedef {import("./draft.js").Draft} Draft */

/**
 * What a try or a submission works with. Its signal is aborted when the next one starts.
 * @typedef {{game: Game, editor: Editor, signal: AbortSignal, status: HTMLElement}} Bench
 */

/**
 * The outcome of a try or a submission. `fault` is an error message, whose line the editor marks.
 * `isFatal` means that there is only the error to show, so the page scrolls to the editor.
 * @typedef {{content: HTMLElement, fault?: string, isFatal?: boolean}} Report
 */

/** @param {Game} game */
function introduction(game) {
  return el(
    "p",
    { class: "dim" },
    "A bot is a Lua program. Read ",
    el("a", { href: address(["docs", "bots"]) }, "how to write one"),
    " and ",
    el("a", { href: address(["docs", game.name]) }, `the rules of ${game.title}`),
    ". Your draft is kept in this browser.",
  );
}

/**
 * @param {Game} game
 * @param {{name: string, status: string}[]} bots
 */
function opponentChoice(game, bots) {
  const active = bots.filter(({ status }) => status === "active");
  return el(
    "select",
    { name: "opponent" },
    game.seats === 1 && el("option", { value: "" }, "Nobody"),
    active.map(({ name }) => el("option", { value: name }, name)),
  );
}

/**
 * The side of the page that shows the latest try or submission, and signs a visitor in for it.
 * @param {import("../../routes.js").Visit} visit
 * @param {Editor} editor
 * @param {string} registration
 */
function createResults({ game, signal }, editor, registration) {
  const welcome = el("div");
  const hint = "Try your bot to watch it here. Submit it to get a rank.";
  const result = el("div", { class: "write-result" }, el("p", { class: "empty" }, hint));
  let latest = new AbortController();
  signal.addEventListener("abort", () => latest.abort());

  /** @param {() => void} proceed */
  function askToJoin(proceed) {
    const forms = joiningForms(registration, (token) => {
      fill(welcome, token);
      proceed();
    });
    fill(result, el("p", {}, "This needs an account. Your draft stays as it is."), forms);
    forms.querySelector("input")?.focus();
  }

  /**
   * @param {string} doing
   * @param {(bench: Bench) => Promise<Report>} work
   */
  async function show(doing, work) {
    latest.abort();
    latest = new AbortController();
    if (!session()) return askToJoin(() => show(doing, work));
    const status = el("p", { class: "loading", role: "status" }, doing);
    const bench = { game, editor, signal: latest.signal, status };
    const { source } = editor;
    fill(result, status);
    /** @type {Report} */
    const { content, fault, isFatal } = await work(bench).catch((error) => {
      const fault = messageOf(error);
      return { content: faultPanel(editor, "That did not work", fault), fault, isFatal: true };
    });
    if (bench.signal.aborted) return;
    fill(result, content);
    element.scrollIntoView({ block: "nearest" });
    const line = lineOf(fault ?? "");
    // An edit made while waiting may have moved the line.
    if (line !== null && source === editor.source) editor.pointAt(line, isFatal ?? false);
  }

  const element = el("div", {}, welcome, result);
  return { element, show };
}

/**
 * The controls that hold the draft. Every change to them is saved in the browser.
 * @param {Game} game
 */
function createDraftControls(game) {
  const name = wordInput("bot");
  const editor = new Editor(keep);
  const warning = el(
    "p",
    { class: "panel error", hidden: true },
    "The browser cannot keep this draft.",
  );

  function draft() {
    return { name: name.value.trim(), source: editor.source };
  }

  function keep() {
    warning.hidden = keepDraft(game.name, draft());
  }

  /** @param {Draft} next */
  function swap(next) {
    const replaced = draft();
    name.value = next.name;
    editor.source = next.source;
    keep();
    return replaced;
  }

  name.addEventListener("input", keep);
  return { name, editor, warning, draft, swap };
}

/**
 * @param {HTMLSelectElement} opponent
 * @param {() => void} onclick
 */
function tryControls(opponent, onclick) {
  const isAlone = opponent.length === 0;
  return el(
    "div",
    { class: "fields" },
    isAlone
      ? el("p", { class: "dim" }, "There is no bot to try it against yet.")
      : field("Opponent", opponent),
    el("button", { type: "button", disabled: isAlone, onclick }, "Try it"),
  );
}

/**
 * @param {HTMLInputElement} name
 * @param {() => void} submit
 */
function submitForm(name, submit) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }

  const naming = field("Your bot's name", name);
  const closed = el(
    "p",
    { class: "dim" },
    "The contest has closed.",
    !session() && " If you have an extension, sign in first.",
  );
  const button = el("button", { class: "primary" }, "Submit");
  const element = el("form", { class: "fields", onsubmit }, naming, button);

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    if (button.disabled !== isOpen) return;
    button.disabled = !isOpen;
    fill(element, isOpen ? naming : closed, button);
  }
  return { element, setOpen };
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, query, signal } = visit;
  const [{ bots }, status] = await Promise.all([
    look("bots", { game: game.name }, signal),
    look("status", {}, signal),
  ]);
  const { name, editor, warning, draft, swap } = createDraftControls(game);
  const opponent = opponentChoice(game, bots);
  const results = createResults(visit, editor, status.registration);
  const origins = createOrigins(visit, bots, draft, swap);
  const tryIt = () => results.show("Playing", (bench) => spar(bench, draft(), opponent.value));
  const submit = () => results.show("On trial", (bench) => enter(bench, draft(), origins.offer));
  const form = submitForm(name, submit);
  form.setOpen(!status.closed);
  const deadline = countdown(status, signal, form.setOpen);
  const actions = el("div", { class: "write-actions" }, tryControls(opponent, tryIt), form.element);

  swap(keptDraft(game.name) ?? { name: "", source: game.starter ?? "" });
  const wanted = query.get("bot");
  if (wanted) {
    await origins.loadBot(wanted);
    signal.throwIfAborted();
    // Otherwise reloading the page would load the bot again, over the edits made since.
    history.replaceState(null, "", address([game.name, "write"]));
  }

  const title = `Write a ${game.title} bot`;
  const desk = el("div", {}, origins.element, editor.element, warning, actions);
  const columns = el("div", { class: "write" }, desk, results.element);
  const heading = el("h1", {}, title);
  return {
    title,
    content: el("div", { class: "author" }, heading, introduction(game), deadline, columns),
  };
}
