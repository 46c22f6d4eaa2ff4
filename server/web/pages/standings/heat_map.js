// The heat map as a control: scrolling, zoom, search, pointer and keyboard.
// The canvas is only as large as the view, and stays put while an empty sheet scrolls under it.

import { el } from "../../viewer/dom.js";
import { colourCells, paint } from "./heat_paint.js";

/** @typedef {import("./heat_paint.js").Cell} Cell */
/** @typedef {"whole" | "names" | "figures"} Zoom */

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

/**
 * @param {object} options
 * @param {string[]} options.names
 * @param {import("./heat_paint.js").Picture["table"]} options.table
 * @param {Cell} options.cursor
 * @param {Zoom} options.zoom
 * @param {(cell: Cell) => void} options.onPoint
 * @param {(cell: Cell) => void} options.onOpen
 * @param {AbortSignal} options.signal
 */
export function createHeatMap({ names, table, cursor, zoom, onPoint, onOpen, signal }) {
  const marked = names.map(() => false);
  const colours = colourCells(table, marked);
  const picture = { names, table, marked, colours, cursor, size: 1, margin: 0, type: 0 };
  const canvas = el("canvas");
  const sheet = el("div", {}, canvas);
  const label = "Heat map. Arrow keys move, and Enter opens a pair's matches.";
  const element = el(
    "div",
    { class: "heat-map", tabindex: 0, role: "application", "aria-label": label },
    sheet,
  );
  let frame = 0;
  let isTouch = false;

  function repaint() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      const width = Math.min(element.clientWidth, sheet.offsetWidth);
      const height = Math.min(element.clientHeight, sheet.offsetHeight);
      paint(canvas, picture, { left: element.scrollLeft, top: element.scrollTop, width, height });
    });
  }

  function layOut() {
    const style = getComputedStyle(element);
    const type = Math.round(0.8 * Number.parseFloat(style.fontSize));
    const width = element.parentElement?.clientWidth ?? 0;
    const margin = Math.round(Math.min(12 * type, 0.3 * width));
    const room = Math.min(width, Number.parseFloat(style.maxHeight)) - margin - 4;
    const fitting = Math.min(room / names.length, 5 * type);
    const sizes = {
      whole: Math.max(1, Math.floor(fitting)),
      names: Math.ceil(1.3 * type),
      figures: Math.floor(Math.max(fitting, 2.6 * type)),
    };
    Object.assign(picture, { type, margin, size: sizes[zoom] });
    sheet.style.width = sheet.style.height = `${margin + names.length * picture.size}px`;
    lift();
  }

  /** Brings the cursor's row to the top, since the map's foot may be out of the window. */
  function lift() {
    element.scrollTop = (picture.cursor.row - 1) * picture.size;
    reveal();
  }

  function reveal() {
    const { size, margin, cursor } = picture;
    /** @type {(scrolled: number, index: number, length: number) => number} */
    const nearest = (scrolled, index, length) =>
      clamp(scrolled, (index + 1) * size + margin - length, index * size);
    element.scrollTo(
      nearest(element.scrollLeft, cursor.column, element.clientWidth),
      nearest(element.scrollTop, cursor.row, element.clientHeight),
    );
    repaint();
  }

  /** @param {Cell} cell */
  function point({ row, column }) {
    const last = names.length - 1;
    const cell = { row: clamp(row, 0, last), column: clamp(column, 0, last) };
    if (cell.row === picture.cursor.row && cell.column === picture.cursor.column) return;
    picture.cursor = cell;
    onPoint(cell);
    repaint();
  }

  /**
   * Moves the cursor to the pointer. Over a name, it moves along that axis alone.
   * @param {MouseEvent} event
   * @returns {boolean} whether the pointer is over a cell
   */
  function follow({ offsetX: x, offsetY: y }) {
    const { size, margin, cursor } = picture;
    point({
      row: y < margin ? cursor.row : Math.floor((y - margin + element.scrollTop) / size),
      column: x < margin ? cursor.column : Math.floor((x - margin + element.scrollLeft) / size),
    });
    return x >= margin && y >= margin;
  }

  canvas.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  canvas.addEventListener("pointermove", (event) => event.pointerType !== "touch" && follow(event));
  // A finger cannot hover, so its first tap only reads a cell out.
  canvas.addEventListener("click", (event) => {
    const before = picture.cursor;
    if (follow(event) && (!isTouch || picture.cursor === before)) onOpen(picture.cursor);
  });
  element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") onOpen(picture.cursor);
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    point({ row: picture.cursor.row + move[0], column: picture.cursor.column + move[1] });
    element.scrollIntoView({ block: "nearest" });
    reveal();
  });
  element.addEventListener("scroll", repaint);
  addEventListener("resize", layOut, { signal });
  const arrival = new ResizeObserver(() => {
    arrival.disconnect();
    layOut();
  });
  arrival.observe(element);

  return {
    element,

    /** @param {Zoom} wanted */
    setZoom(wanted) {
      zoom = wanted;
      layOut();
    },

    /**
     * Marks the bots whose names hold the text, and goes to the first.
     * @param {string} text
     * @returns {number} how many there are
     */
    search(text) {
      const wanted = text.toLowerCase();
      picture.marked = names.map((name) => wanted !== "" && name.toLowerCase().includes(wanted));
      picture.colours = colourCells(table, picture.marked);
      const row = picture.marked.indexOf(true);
      if (row >= 0) point({ ...picture.cursor, row });
      lift();
      return picture.marked.filter(Boolean).length;
    },
  };
}
