// The draft that is open. It keeps the editor, the browser's storage and other tabs in agreement.

import { amendAddress } from "../../navigation.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { wordInput } from "../author/asking.js";
import { addToHistory, findDraft, historyOf, keptDraft, newDraft, saveDraft } from "./drafts.js";
import { Editor } from "./editor.js";

/** @typedef {import("./drafts.js").Draft} Draft */

/** While somebody types, the history gains a source this often. */
const HISTORY_INTERVAL_MS = 5 * 60_000;
/** An edit that removes more characters than this puts the source before it into the history. */
const LARGE_REMOVAL = 80;

/** @type {Map<string, import("./editor.js").Sheet>} each draft as this tab last had it open */
const sheets = new Map();

/**
 * A draft that is not kept has a new id each time that it is opened.
 * @param {Draft} draft
 */
function sheetKey({ id, owner, game, name, version }) {
  return owner === undefined ? `${game} ${name} ${version}` : id;
}

/** It sends "open" when another draft is opened, and "change" after that or any other change. */
export class Desk extends EventTarget {
  #game;
  #signal;
  #hasOpened = false;
  name = wordInput("bot");
  warning = el(
    "p",
    { class: "panel error", role: "alert", hidden: true },
    "The browser has no room for this draft and its history. Download what you need before you leave.",
  );

  /**
   * @param {import("../../routes.js").Visit} visit
   * @param {import("./annotations.js").Vocabulary} vocabulary
   */
  constructor({ game, signal }, vocabulary) {
    super();
    this.#game = game;
    this.#signal = signal;
    this.draft = newDraft(game);
    this.editor = new Editor(vocabulary, (removed) => this.#onEdit(removed), signal);
    this.name.addEventListener("input", () =>
      this.save({ name: this.name.value.trim(), version: null }),
    );
    signal.addEventListener("abort", () => this.#putAway());
    addEventListener("storage", () => this.#followOtherTabs(), { signal });
    addEventListener("beforeunload", (event) => this.warning.hidden || event.preventDefault(), {
      signal,
    });
  }

  /** @param {Draft} draft */
  open(draft) {
    this.#signal.throwIfAborted();
    this.#putAway();
    const sheet = sheets.get(sheetKey(draft));
    sheets.delete(sheetKey(draft));
    this.editor.open(sheet ?? draft.source);
    if (sheet && !this.#hasOpened) this.editor.resume();
    this.#hasOpened = true;
    this.#show(draft);
    this.dispatchEvent(new Event("open"));
  }

  /** @param {Partial<Draft>} changes */
  save(changes) {
    this.#signal.throwIfAborted();
    const { draft, isSafe } = saveDraft(this.draft, changes);
    this.warning.hidden = isSafe;
    this.#show(draft);
  }

  /**
   * Puts the present source into the history.
   * @param {string} label
   */
  note(label) {
    addToHistory(this.draft, label);
    this.save({});
  }

  /**
   * @param {Partial<Draft> & {source: string}} changes
   * @param {string} what the new source is
   */
  replace(changes, what) {
    if (changes.source !== this.draft.source) this.note(`Before ${what}`);
    this.save(changes);
  }

  #putAway() {
    if (this.#hasOpened) sheets.set(sheetKey(this.draft), this.editor.sheet);
  }

  /** @param {number} removed characters */
  #onEdit(removed) {
    const [latest] = historyOf(this.draft.id);
    const isDue = !latest || Date.now() - latest.at > HISTORY_INTERVAL_MS;
    if (isDue || removed > LARGE_REMOVAL) addToHistory(this.draft, "Before an edit");
    this.save({ source: this.editor.source });
  }

  #followOtherTabs() {
    const { id, owner, name } = this.draft;
    const theirs = owner === undefined ? findDraft(this.#game, name) : keptDraft(id);
    this.#show(theirs ?? this.draft);
  }

  /** @param {Draft} draft */
  #show(draft) {
    this.draft = draft;
    if (this.editor.source !== draft.source) this.editor.source = draft.source;
    if (this.name.value.trim() !== draft.name) this.name.value = draft.name;
    const isServers = draft.owner === undefined && draft.version !== null;
    const here = address(
      [draft.game, "write"],
      isServers ? { bot: draft.name } : { draft: draft.id },
    );
    if (here !== location.hash) amendAddress(here);
    this.dispatchEvent(new Event("change"));
  }
}
