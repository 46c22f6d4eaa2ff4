// A small editor for source: a text area with line numbers, indenting and one marked line.

import { el } from "../../viewer/dom.js";

const INDENT = "  ";

export class Editor {
  #numbers = el("pre", { class: "editor-numbers", "aria-hidden": "true" });
  #mark = el("div", { class: "editor-mark", hidden: true });
  #area = el("textarea", {
    name: "source",
    "aria-label": "Your bot's source, in Lua",
    "aria-describedby": "editor-keys",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
  });
  #frame = el("div", { class: "editor" }, this.#numbers, this.#mark, this.#area);
  #lineCount = 0;
  #tabLeaves = false;

  element = el(
    "div",
    {},
    this.#frame,
    el(
      "p",
      { id: "editor-keys", class: "dim" },
      "Tab indents. Escape, then Tab, leaves the editor.",
    ),
  );

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#area.addEventListener("input", () => {
      this.#changed();
      onEdit();
    });
    this.#area.addEventListener("keydown", (event) => this.#press(event));
    this.#area.addEventListener("scroll", () => {
      this.#frame.style.setProperty("--scrolled", `${this.#area.scrollTop}px`);
    });
  }

  get source() {
    return this.#area.value;
  }

  set source(source) {
    this.#area.value = source;
    this.#area.setSelectionRange(0, 0);
    this.#area.scrollTo(0, 0);
    this.#changed();
  }

  /**
   * Marks a line until the next edit, and puts the caret at its first word.
   * @param {number} wanted the line's number, counting from 1
   * @param {boolean} reveal whether to scroll the page to the editor
   */
  pointAt(wanted, reveal) {
    const lines = this.source.split("\n");
    const index = Math.max(0, Math.min(wanted, lines.length) - 1);
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
    const caret = start + indentOf(lines[index]).length;
    this.#frame.style.setProperty("--marked", String(index));
    this.#mark.dataset.line = String(index + 1);
    this.#mark.hidden = false;
    this.#area.setSelectionRange(caret, caret);
    this.#area.focus({ preventScroll: true });
    this.#area.scrollTo(0, index * this.#mark.offsetHeight - this.#area.clientHeight / 2);
    if (reveal) this.#frame.scrollIntoView({ block: "nearest" });
  }

  #changed() {
    this.#mark.hidden = true;
    const length = this.source.split("\n").length;
    if (length === this.#lineCount) return;
    this.#lineCount = length;
    this.#numbers.textContent = Array.from({ length }, (_, index) => index + 1).join("\n");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Shift" || event.isComposing) return;
    const tabLeaves = this.#tabLeaves;
    this.#tabLeaves = event.key === "Escape";
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Tab" && !tabLeaves) this.#indent(event.shiftKey);
    else if (event.key === "Enter") this.#breakLine();
    else return;
    event.preventDefault();
  }

  #lineStart() {
    return this.source.slice(0, this.#area.selectionStart).lastIndexOf("\n") + 1;
  }

  #breakLine() {
    type(`\n${indentOf(this.source.slice(this.#lineStart(), this.#area.selectionStart))}`);
  }

  /** @param {boolean} outwards */
  #indent(outwards) {
    const { selectionStart, selectionEnd } = this.#area;
    const isCaret = selectionStart === selectionEnd;
    if (isCaret && !outwards) return type(INDENT);
    const start = this.#lineStart();
    // A selection that ends with a line break does not include the next line.
    const lineEnd = `${this.source}\n`.indexOf("\n", isCaret ? selectionEnd : selectionEnd - 1);
    const before = this.source.slice(start, lineEnd);
    const after = outwards
      ? before.replace(/^( {1,2}|\t)/gm, "")
      : before.replace(/^(?=.)/gm, INDENT);
    if (after === before) return;
    this.#area.setSelectionRange(start, lineEnd);
    type(after);
    const caret = Math.max(start, selectionStart + after.length - before.length);
    if (isCaret) this.#area.setSelectionRange(caret, caret);
    else this.#area.setSelectionRange(start, start + after.length);
  }
}

/** @param {string} line */
function indentOf(line) {
  return line.slice(0, line.length - line.trimStart().length);
}

/**
 * Replaces the selection. execCommand is deprecated, but nothing else keeps the undo history.
 * @param {string} text
 */
function type(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}
