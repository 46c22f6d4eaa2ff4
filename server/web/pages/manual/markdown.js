// Turns the Markdown that the manual uses into elements. What it does not know stays as text.

import { el } from "../../viewer/dom.js";

/** @typedef {(target: string) => string | null} Resolve gives a link's address, if it has one */

const FENCE = /^```/;
const HEADING = /^(#{1,6}) +(.*)$/;
const INDENTED = /^ {4}/;
const ITEM = /^(?:[-*]|(\d+)\.) +/;
const ROW = /^\|/;
const SPAN =
  /(?<ticks>`+)(?<code>.+?)\k<ticks>|\*\*(?<bold>.+?)\*\*|\[(?<label>(?:`[^`]*`|[^[\]`])+)\]\((?<target>[^)\s]+)\)/g;

/**
 * The anchor that GitHub gives a heading.
 * @param {string} heading
 */
function anchorOf(heading) {
  const kept = heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
  return kept.replaceAll(" ", "-");
}

/** Reads lines from the front, a block at a time. */
class Reader {
  /** @type {Map<string, number>} how often each anchor has been used */
  #anchors = new Map();
  #lines;
  #resolve;

  /**
   * @param {string} text
   * @param {Resolve} resolve
   */
  constructor(text, resolve) {
    this.#lines = text.split(/\r?\n/);
    this.#resolve = resolve;
  }

  blocks() {
    const blocks = [];
    for (this.#takeWhile(isBlank); this.#lines.length > 0; this.#takeWhile(isBlank)) {
      blocks.push(this.#block(this.#lines[0]));
    }
    return blocks;
  }

  /** @param {string} line */
  #block(line) {
    if (FENCE.test(line)) return this.#fencedCode();
    if (INDENTED.test(line)) return this.#indentedCode();
    if (HEADING.test(line)) return this.#heading();
    if (ITEM.test(line)) return this.#list();
    if (ROW.test(line)) return this.#table();
    return el("p", {}, this.#spans(this.#prose()));
  }

  #take() {
    return this.#lines.shift() ?? "";
  }

  /** @param {(line: string) => boolean} belongs */
  #takeWhile(belongs) {
    const end = this.#lines.findIndex((line) => !belongs(line));
    return this.#lines.splice(0, end < 0 ? this.#lines.length : end);
  }

  /** One line, and those that continue it. */
  #prose() {
    return [this.#take(), ...this.#takeWhile(continues)].map((line) => line.trim()).join(" ");
  }

  #fencedCode() {
    this.#take();
    const lines = this.#takeWhile((line) => !FENCE.test(line));
    this.#take();
    return codeBlock(lines);
  }

  #indentedCode() {
    const lines = this.#takeWhile((line) => INDENTED.test(line) || isBlank(line));
    return codeBlock(lines.map((line) => line.replace(INDENTED, "")));
  }

  #heading() {
    const [, marks, text] = HEADING.exec(this.#take()) ?? [];
    const heading = el(/** @type {"h1"} */ (`h${marks.length}`), {}, this.#spans(text));
    const anchor = anchorOf(heading.textContent ?? "");
    const uses = this.#anchors.get(anchor) ?? 0;
    this.#anchors.set(anchor, uses + 1);
    // Not an id, which could clash with one of the site's own.
    heading.dataset.anchor = uses ? `${anchor}-${uses}` : anchor;
    return heading;
  }

  #list() {
    const start = ITEM.exec(this.#lines[0])?.[1];
    const list = start ? el("ol", { start }) : el("ul");
    /** @param {RegExpExecArray | null} item */
    const isSameKind = (item) => item && !item[1] === !start;
    while (isSameKind(ITEM.exec(this.#lines[0] ?? ""))) {
      list.append(el("li", {}, this.#spans(this.#prose().replace(ITEM, ""))));
      this.#takeWhile(isBlank);
    }
    return list;
  }

  #table() {
    const [headings, , ...rows] = this.#takeWhile((line) => ROW.test(line)).map(cellsOf);
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
    const row = (tag, cells) =>
      el("tr", {}, ...cells.map((cell) => el(tag, {}, this.#spans(cell))));
    const head = headings.some(Boolean) && el("thead", {}, row("th", headings));
    const body = el("tbody", {}, ...rows.map((cells) => row("td", cells)));
    return el("div", { class: "manual-table", tabindex: 0 }, el("table", {}, head, body));
  }

  /**
   * @param {string} text
   * @returns {(Node | string)[]}
   */
  #spans(text) {
    const spans = [];
    let done = 0;
    for (const found of text.matchAll(SPAN)) {
      spans.push(text.slice(done, found.index), this.#span(found.groups ?? {}));
      done = found.index + found[0].length;
    }
    return [...spans, text.slice(done)];
  }

  /** @param {Record<string, string>} parts */
  #span({ code, bold, label, target }) {
    if (code) return el("code", {}, code);
    if (bold) return el("strong", {}, this.#spans(bold));
    const href = this.#resolve(target);
    return el(href ? "a" : "span", { href }, this.#spans(label));
  }
}

/** @param {string} line */
function isBlank(line) {
  return line.trim() === "";
}

/**
 * A wrapped line may well start with "100. ", so only a small number starts an item.
 * @param {string} line
 */
function continues(line) {
  return (
    !isBlank(line) && ![FENCE, HEADING, ROW, /^([-*]|\d\d?\.) /].some((start) => start.test(line))
  );
}

/** @param {string} row */
function cellsOf(row) {
  const cells = row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** @param {string[]} lines */
function codeBlock(lines) {
  return el("pre", { tabindex: 0 }, el("code", {}, lines.join("\n").trimEnd()));
}

/**
 * Each heading has its anchor as `data-anchor`.
 * @param {string} text
 * @param {Resolve} resolve
 * @returns {HTMLElement[]}
 */
export function renderMarkdown(text, resolve) {
  return new Reader(text, resolve).blocks();
}
