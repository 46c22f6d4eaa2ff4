// The editor for a bot's source: CodeMirror, with completion, and messages under their lines.

import { loadLibrary } from "../../libraries.js";
import { el } from "../../viewer/dom.js";
import { complete } from "./completion.js";
import { fileList } from "./file_list.js";

/** @typedef {import("../../lib/codemirror/codemirror.js").Editor} CodeEditor */
/** @typedef {import("../../lib/codemirror/codemirror.js").CompletionList} CompletionList */
/** @typedef {ReturnType<CodeEditor["getDoc"]>} Sheet a source, with its caret and what can be undone */
/** @typedef {{line: number, message: string, kind: "error" | "warning"}} Remark */

const ADD_ONS = [
  "mode/lua/lua.js",
  "addon/comment/comment.js",
  "addon/dialog/dialog.js",
  "addon/edit/closebrackets.js",
  "addon/edit/matchbrackets.js",
  "addon/hint/show-hint.js",
  "addon/search/search.js",
  "addon/search/searchcursor.js",
];

const KEYS = "Tab takes a suggestion. Ctrl+Enter tries. Escape, then Tab, leaves the editor.";

/** Call it before making an editor. */
export async function loadEditor() {
  /** @param {string[]} files */
  const load = (files) => Promise.all(files.map((file) => loadLibrary(`codemirror/${file}`)));
  await load(["lib/codemirror.js", "lib/codemirror.css"]);
  await load(ADD_ONS);
}

/** @returns {import("../../lib/codemirror/codemirror.js").Library} */
function library() {
  return Reflect.get(globalThis, "CodeMirror");
}

export class Editor {
  #frame = el("div", { class: "editor" });
  #code;
  #vocabulary;
  #tabLeaves = false;
  #isResuming = false;
  /** @type {(() => void)[]} */
  #erasers = [];

  element = el(
    "div",
    { class: "editor-frame" },
    this.#frame,
    el("p", { id: "editor-keys", class: "dim" }, KEYS),
  );
  /** Called for Ctrl+Enter. */
  onTry = () => {};

  /**
   * @param {import("./annotations.js").Vocabulary} vocabulary
   * @param {(removed: number) => void} onEdit is told how many characters the author has removed
   * @param {AbortSignal} signal
   */
  constructor(vocabulary, onEdit, signal) {
    this.#vocabulary = vocabulary;
    const code = library()(this.#frame, {
      lineNumbers: true,
      lineWrapping: true,
      tabSize: 2,
      matchBrackets: true,
      autoCloseBrackets: true,
      extraKeys: this.#keys(),
      screenReaderLabel: "Your bot's source, in Lua",
    });
    this.#code = code;
    this.element.prepend(fileList(code, (line) => this.goTo(line, true)));
    code.getInputField().setAttribute("aria-describedby", "editor-keys");
    code.on("changes", (_, changes) => {
      const removed = changes.flatMap((change) => change.removed ?? []).join("");
      if (changes[0].origin !== "setValue") onEdit(removed.length);
    });
    code.on("inputRead", (_, { origin }) => origin === "paste" || this.#offer(false));
    // A quote that is closed automatically comes by a key binding.
    code.on("keyHandled", (_, key) => /^'['"]'$/.test(key) && this.#offer(false));
    code.on("keydown", (_, event) => this.#letTabLeave(event));
    // It cannot measure its lines until it is on the page.
    const observer = new ResizeObserver(() => this.#layOut());
    observer.observe(this.#frame);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      code.closeHint();
    });
  }

  get source() {
    return this.#code.getValue();
  }

  /** The author can undo it. */
  set source(source) {
    const [caret, { left, top }] = [this.#code.getCursor(), this.#code.getScrollInfo()];
    this.#code.setValue(source);
    this.#code.setCursor(caret);
    this.#code.scrollTo(left, top);
  }

  /** @returns {Sheet} */
  get sheet() {
    return this.#code.getDoc().copy(true);
  }

  /** @param {Sheet | string} sheet or a source, which starts with nothing to undo */
  open(sheet) {
    this.remark([]);
    this.#code.swapDoc(typeof sheet === "string" ? library().Doc(sheet, "lua") : sheet);
  }

  /** Has the author go on at the caret, once the editor is on the page. */
  resume() {
    this.#isResuming = true;
  }

  search() {
    this.#code.execCommand("findPersistent");
  }

  /**
   * Shows each under its line, until that line is edited. Earlier ones are taken away.
   * @param {Remark[]} remarks
   */
  remark(remarks) {
    for (const erase of this.#erasers) erase();
    const code = this.#code;
    this.#erasers = remarks.map(({ line, message, kind }) => {
      const index = Math.min(line, code.lineCount()) - 1;
      const handle = code.addLineClass(index, "background", `has-${kind}`);
      const note = el("div", { class: `editor-remark ${kind}`, "data-line": index + 1 }, message);
      const widget = code.addLineWidget(handle, note);
      const erase = () => {
        widget.clear();
        code.removeLineClass(handle, "background", `has-${kind}`);
      };
      library().on(handle, "change", erase);
      return erase;
    });
  }

  /**
   * Puts the caret at a line's first word.
   * @param {number} line counting from 1
   * @param {boolean} takeFocus and scroll the page to the editor
   */
  goTo(line, takeFocus) {
    const code = this.#code;
    const index = Math.max(0, Math.min(line, code.lineCount()) - 1);
    const place = { line: index, ch: Math.max(0, code.getLine(index).search(/\S/)) };
    if (takeFocus) {
      this.#frame.scrollIntoView({ block: "nearest" });
      code.setCursor(place);
      code.focus();
    }
    code.scrollIntoView(place, this.#frame.clientHeight / 3);
  }

  #layOut() {
    const code = this.#code;
    code.refresh();
    if (!this.#isResuming || !this.#frame.isConnected) return;
    this.#isResuming = false;
    code.scrollIntoView(null, this.#frame.clientHeight / 3);
    // A touch screen would bring up its keyboard.
    if (!matchMedia("(pointer: coarse)").matches) code.focus();
  }

  #keys() {
    /** @type {Record<string, string | ((code: CodeEditor) => void)>} */
    const keys = {
      Tab: (code) => code.execCommand(code.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      "Ctrl-Space": () => this.#offer(true),
    };
    for (const modifier of ["Ctrl", "Cmd"]) {
      keys[`${modifier}-F`] = () => this.search();
      keys[`${modifier}-/`] = "toggleComment";
      keys[`${modifier}-Enter`] = () => this.onTry();
      keys[`${modifier}-S`] = () => {}; // every edit is saved, and the browser would save the page
    }
    return keys;
  }

  /** @param {KeyboardEvent} event */
  #letTabLeave(event) {
    if (event.key === "Tab" && this.#tabLeaves) Reflect.set(event, "codemirrorIgnore", true);
    if (event.key !== "Shift") this.#tabLeaves = event.key === "Escape";
  }

  /** @param {boolean} isAsked for by the author, and not only by their typing */
  #offer(isAsked) {
    const code = this.#code;
    if (code.state.completionActive && !isAsked) return;
    // Enter starts a new line, as the author expects, unless they have taken notice of the list.
    let isChoosing = isAsked;
    /** @type {(by: number) => (code: CodeEditor, list: CompletionList) => void} */
    const move = (by) => (_, list) => {
      isChoosing = true;
      list.moveFocus(by, false);
    };
    /** @type {(code: CodeEditor, list: CompletionList) => unknown} */
    const onEnter = (_, list) => {
      if (isChoosing) return list.pick();
      list.close();
      return library().Pass;
    };
    code.showHint({
      hint: () => this.#completions(isAsked),
      completeSingle: false,
      closeCharacters: /[()[\]{};,"']/,
      extraKeys: { Up: move(-1), Down: move(1), Enter: onEnter },
    });
  }

  /**
   * Each would replace the whole word or string that holds the caret.
   * @param {boolean} isAsked
   */
  #completions(isAsked) {
    const code = this.#code;
    const caret = code.getCursor();
    const { type, string, start } = code.getTokenAt(caret);
    const isInString =
      type === "string" && /^(["'])(?:(?!\1).)*$/.test(string.slice(0, caret.ch - start));
    if (type === "comment" || (type === "string" && !isInString)) return null;
    const line = code.getLine(caret.line);
    const [before, after] = [line.slice(0, caret.ch), line.slice(caret.ch)];
    const source = isAsked ? this.source : null;
    const { typed, words } = complete(
      this.#vocabulary,
      before,
      isInString ? start + 1 : null,
      source,
    );
    const rest = (isInString ? /^[\w ]*(?=["'])/ : /^\w*/).exec(after)?.[0] ?? "";
    const list = words.map(({ text, detail }) => ({
      text,
      /** @param {HTMLElement} item */
      render: (item) => item.append(el("b", {}, text), el("span", {}, detail)),
    }));
    const [from, to] = [-typed.length, rest.length].map((by) => ({ ...caret, ch: caret.ch + by }));
    return { list, from, to };
  }
}
