// The heat map as a control: scrolling, zoom, search, pointer and keyboard.
// The canvas is only as large as the view, and stays put while an empty sheet scrolls under it.

import { el } from "../../viewer/dom.js";
import { colourCells, paint } from "./heat_paint.js";

/** @typedef {import("./heat_paint.js").Cell} Cell */
/** @typedef {import("./heat_paint.js").Picture} Picture */
/** @typedef {"whole" | "names" | "figures"} Zoom */

const LABEL = "Heat map. Arrow keys move, and Enter opens a pair's matches.";
const PAGE_ROWS = 10;

/** @type {Record<string, [rows: number, columns: number]>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class HeatMap {
  #canvas = el("canvas");
  #tip = el("div", { class: "heat-tip", hidden: true, "aria-hidden": "true" });
  #sheet = el("div", {}, this.#canvas, this.#tip);
  element = el(
    "div",
    { class: "heat-map", tabindex: 0, role: "application", "aria-label": LABEL },
    this.#sheet,
  );
  #frame = 0;
  /** @type {Picture} */
  #picture;
  #zoom;
  #describe;
  #onPoint;
  #onRest;
  #onOpen;

  /**
   * @param {object} options
   * @param {string[]} options.names
   * @param {Picture["table"]} options.table
   * @param {Cell} options.cursor
   * @param {Zoom} options.zoom
   * @param {[left: number, top: number]} [options.scroll] to start at
   * @param {(cell: Cell) => string} options.describe
   * @param {(cell: Cell) => void} options.onPoint
   * @param {(cell: Cell) => void} options.onRest the same, but not while a key repeats
   * @param {(cell: Cell) => void} options.onOpen
   * @param {AbortSignal} options.signal
   */
  constructor({ names, table, cursor, zoom, scroll, describe, onPoint, onRest, onOpen, signal }) {
    const marked = names.map(() => false);
    const colours = colourCells(table, marked);
    this.#picture = { names, table, marked, colours, cursor, size: 1, margin: 0, type: 0 };
    this.#zoom = zoom;
    this.#describe = describe;
    this.#onPoint = onPoint;
    this.#onRest = onRest;
    this.#onOpen = onOpen;

    this.#listenToPointer();
    this.element.addEventListener("keydown", (event) => this.#handleKey(event));
    this.element.addEventListener("keyup", ({ key }) => MOVES[key] && onRest(this.#picture.cursor));
    this.element.addEventListener("scroll", () => this.#repaint());
    addEventListener("resize", () => this.#layOut(), { signal });
    // The map cannot be measured until it is in the document.
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      this.#layOut();
      if (scroll) this.element.scrollTo(...scroll);
    });
    observer.observe(this.element);
  }

  /** @param {Zoom} zoom */
  setZoom(zoom) {
    this.#zoom = zoom;
    this.#layOut();
  }

  /**
   * Marks the bots whose names contain the text.
   * @param {string} text
   * @returns {number} how many were found
   */
  search(text) {
    const picture = this.#picture;
    const wanted = text.toLowerCase();
    picture.marked = picture.names.map(
      (name) => wanted !== "" && name.toLowerCase().includes(wanted),
    );
    picture.colours = colourCells(picture.table, picture.marked);
    return picture.marked.filter(Boolean).length;
  }

  goToFirstFound() {
    const row = this.#picture.marked.indexOf(true);
    if (row >= 0) this.#moveCursor({ ...this.#picture.cursor, row });
    this.#scrollCursorToTop();
  }

  #repaint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      const { clientWidth, clientHeight, scrollLeft: left, scrollTop: top } = this.element;
      const width = Math.min(clientWidth, this.#sheet.offsetWidth);
      const height = Math.min(clientHeight, this.#sheet.offsetHeight);
      paint(this.#canvas, this.#picture, { left, top, width, height });
    });
  }

  #layOut() {
    const { names } = this.#picture;
    const style = getComputedStyle(this.element);
    const type = Math.round(0.8 * Number.parseFloat(style.fontSize));
    const width = this.element.parentElement?.clientWidth ?? 0;
    const margin = Math.round(Math.min(12 * type, 0.3 * width));
    const room = Math.min(width, Number.parseFloat(style.maxHeight)) - margin - 4;
    const fitting = Math.min(room / names.length, 5 * type);
    const sizes = {
      whole: Math.max(1, Math.floor(fitting)),
      names: Math.ceil(1.3 * type),
      figures: Math.floor(Math.max(fitting, 2.6 * type)),
    };
    const size = sizes[this.#zoom];
    Object.assign(this.#picture, { type, margin, size });
    this.#sheet.style.width = this.#sheet.style.height = `${margin + names.length * size}px`;
    this.#scrollCursorToTop();
  }

  /** The top is the safe place, because the bottom of the map may be outside the window. */
  #scrollCursorToTop() {
    const { size, cursor } = this.#picture;
    this.element.scrollTop = (cursor.row - 1) * size;
    this.#scrollCursorIntoView();
  }

  #scrollCursorIntoView() {
    const { element } = this;
    const { size, margin, cursor } = this.#picture;
    /** @type {(scrolled: number, index: number, length: number) => number} */
    const nearest = (scrolled, index, length) =>
      clamp(scrolled, (index + 1) * size + margin - length, index * size);
    element.scrollTo(
      nearest(element.scrollLeft, cursor.column, element.clientWidth),
      nearest(element.scrollTop, cursor.row, element.clientHeight),
    );
    this.#repaint();
  }

  /**
   * @param {Cell} cell
   * @param {boolean} [isPassing]
   */
  #moveCursor({ row, column }, isPassing = false) {
    const { names, cursor } = this.#picture;
    const last = names.length - 1;
    const cell = { row: clamp(row, 0, last), column: clamp(column, 0, last) };
    if (cell.row === cursor.row && cell.column === cursor.column) return;
    this.#picture.cursor = cell;
    this.#onPoint(cell);
    if (!isPassing) this.#onRest(cell);
    this.#repaint();
  }

  /**
   * Over a name, the cell keeps the cursor's row or column.
   * @param {MouseEvent} event
   */
  #cellUnder({ offsetX: x, offsetY: y }) {
    const { names, size, margin, cursor } = this.#picture;
    const { scrollLeft, scrollTop } = this.element;
    /** @param {number} place */
    const indexAt = (place) => Math.min(Math.floor((place - margin) / size), names.length - 1);
    const row = y < margin ? cursor.row : indexAt(y + scrollTop);
    const column = x < margin ? cursor.column : indexAt(x + scrollLeft);
    return { cell: { row, column }, isOnName: x < margin || y < margin };
  }

  /** @param {PointerEvent} event */
  #showTip(event) {
    const { cell, isOnName } = this.#cellUnder(event);
    const tip = this.#tip;
    tip.hidden = isOnName || event.pointerType === "touch";
    tip.textContent = this.#describe(cell);
    tip.style.left = `${clamp(event.clientX - tip.offsetWidth / 2, 0, innerWidth - tip.offsetWidth)}px`;
    tip.style.top = `${event.clientY}px`;
  }

  /** Hovering leaves the cursor alone, so that the pointer can travel to the readout's links. */
  #listenToPointer() {
    const canvas = this.#canvas;
    canvas.addEventListener("pointermove", (event) => this.#showTip(event));
    canvas.addEventListener("pointerleave", () => this.#tip.toggleAttribute("hidden", true));
    canvas.addEventListener("click", (event) => {
      const before = this.#picture.cursor;
      const { cell, isOnName } = this.#cellUnder(event);
      this.#moveCursor(cell);
      if (!isOnName && this.#picture.cursor === before) this.#onOpen(before);
    });
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { cursor } = this.#picture;
    if (event.key === "Enter") this.#onOpen(cursor);
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    this.#moveCursor({ row: cursor.row + move[0], column: cursor.column + move[1] }, event.repeat);
    this.element.parentElement?.scrollIntoView({ block: "nearest" });
    this.#scrollCursorIntoView();
  }
}
