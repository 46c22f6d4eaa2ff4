// Paints the part of the head-to-head heat map that is in view, with the names pinned to its edges.

import { el } from "../../viewer/dom.js";
import { shareOf } from "./board.js";

/** @typedef {{row: number, column: number}} Cell */

/**
 * Lengths are in CSS pixels.
 * @typedef {object} Picture
 * @property {string[]} names in order of rank
 * @property {(import("./board.js").Tally | null)[][]} table
 * @property {boolean[]} marked the bots that a search found
 * @property {HTMLCanvasElement} colours made by `colourCells`
 * @property {Cell} cursor
 * @property {number} size of a cell's side
 * @property {number} margin the room for names, at the left and the top
 * @property {number} type the font size
 */

/** @typedef {{left: number, top: number, width: number, height: number}} View */

/** Colours from no points won to all. Each is lighter than the last, for colour-blind readers. */
export const SCALE = [
  [26, 32, 96],
  [44, 84, 150],
  [104, 138, 160],
  [186, 180, 130],
  [255, 226, 92],
];

const LIGHT_FROM_SHARE = 0.45;
const FADED = 64;
const GAP = 6;

/** @param {number} share */
function colourOf(share) {
  const position = share * (SCALE.length - 1);
  const index = Math.min(Math.floor(position), SCALE.length - 2);
  const [from, to] = [SCALE[index], SCALE[index + 1]];
  return from.map((value, i) => value + (to[i] - value) * (position - index));
}

/**
 * An image with one pixel for each cell. Enlarging it is far quicker than filling each cell.
 * @param {Picture["table"]} table
 * @param {boolean[]} marked if any bots are marked, the other bots' cells fade
 */
export function colourCells(table, marked) {
  const side = table.length;
  const image = new ImageData(side, side);
  const isSearching = marked.includes(true);
  for (const [row, tallies] of table.entries()) {
    for (const [column, tally] of tallies.entries()) {
      if (!tally) continue;
      const opacity = !isSearching || marked[row] || marked[column] ? 255 : FADED;
      image.data.set([...colourOf(shareOf(tally)), opacity], 4 * (row * side + column));
    }
  }
  const canvas = el("canvas", { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The indices of the visible rows, or of the visible columns.
 * @param {Picture} picture
 * @param {number} scrolled
 * @param {number} length of the view
 */
function inView({ names, size, margin }, scrolled, length) {
  const first = Math.max(0, Math.floor(scrolled / size));
  const end = Math.min(names.length, Math.ceil((scrolled + length - margin) / size));
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room
 */
function shorten(pen, text, room) {
  if (pen.measureText(text).width <= room) return text;
  const letters = [...text];
  while (letters.length && pen.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Picture} picture
 * @param {View} view
 * @param {(name: string) => string} theme
 */
function paintCells(pen, picture, view, theme) {
  const { table, marked, colours, cursor, size, margin, type } = picture;
  const [left, top] = [margin - view.left, margin - view.top];
  const [night, ink] = [theme("night"), theme("ink")];
  const rows = inView(picture, view.top, view.height);
  const columns = inView(picture, view.left, view.width);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(colours, left, top, table.length * size, table.length * size);

  const side = size >= type ? size - 1 : size;
  pen.fillStyle = night;
  for (const row of rows) pen.fillRect(0, top + row * size + side, view.width, size - side);
  for (const column of columns)
    pen.fillRect(left + column * size + side, 0, size - side, view.height);

  const hasFigures = size >= 2.2 * type;
  const isSearching = marked.includes(true);
  pen.textAlign = "center";
  for (const row of hasFigures ? rows : []) {
    for (const column of columns) {
      const tally = table[row][column];
      if (!tally || (isSearching && !marked[row] && !marked[column])) continue;
      const share = shareOf(tally);
      const [x, y] = [left + column * size + side / 2, top + row * size + side / 2];
      pen.fillStyle = share >= LIGHT_FROM_SHARE ? night : ink;
      pen.fillText(`${Math.round(100 * share)}`, x, y);
    }
  }

  const [x, y] = [left + cursor.column * size, top + cursor.row * size];
  pen.strokeStyle = night;
  pen.lineWidth = 5;
  pen.strokeRect(x, y, side, side);
  pen.strokeStyle = ink;
  pen.lineWidth = 2;
  pen.strokeRect(x, y, side, side);
}

/**
 * Paints names down the left edge. If the rows are too thin to label them all, it labels the
 * cursor's row and evenly spaced others.
 * @param {CanvasRenderingContext2D} pen
 * @param {Picture} picture
 * @param {{scrolled: number, length: number, current: number}} axis
 * @param {(name: string) => string} theme
 */
function paintNames(pen, picture, { scrolled, length, current }, theme) {
  const { names, marked, size, margin, type } = picture;
  const stride = Math.ceil((1.15 * type) / size);
  pen.fillStyle = theme("panel");
  pen.fillRect(0, 0, margin - 2, length);
  pen.textAlign = "left";
  for (const index of inView(picture, scrolled, length)) {
    const isCurrent = index === current;
    const hasRoom = index % stride === Math.floor(stride / 2);
    if (!isCurrent && (!hasRoom || Math.abs(index - current) < stride)) continue;
    const height = Math.max(size, 1.15 * type);
    const middle = margin - scrolled + Math.max((index + 0.5) * size, height / 2);
    pen.fillStyle = theme(isCurrent ? "ink" : marked[index] ? "cyan" : "panel");
    pen.fillRect(0, middle - height / 2, margin - 2, height);
    pen.fillStyle = theme(isCurrent || marked[index] ? "night" : "dim");
    const rank = `${index + 1}`.padStart(`${names.length}`.length);
    pen.fillText(shorten(pen, `${rank} ${names[index]}`, margin - 2 * GAP), GAP, middle);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @param {View} view
 */
export function paint(canvas, picture, view) {
  const style = getComputedStyle(canvas);
  const theme = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { cursor, margin, type } = picture;
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  canvas.style.width = `${view.width}px`;
  canvas.style.height = `${view.height}px`;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `${type}px ${theme("arcade")}`;
  pen.textBaseline = "middle";
  paintCells(pen, picture, view, theme);
  paintNames(pen, picture, { scrolled: view.top, length: view.height, current: cursor.row }, theme);

  pen.save();
  pen.translate(0, margin - 2);
  pen.rotate(-Math.PI / 2);
  const across = { scrolled: view.left, length: view.width, current: cursor.column };
  paintNames(pen, picture, across, theme);
  pen.restore();

  pen.fillStyle = theme("panel");
  pen.fillRect(0, 0, margin - 2, margin - 2);
  pen.fillStyle = theme("dim");
  pen.textAlign = "left";
  pen.fillText("bot ↓", GAP, margin - type - GAP);
  pen.textAlign = "right";
  pen.fillText("against →", margin - 2 * GAP, margin - 2.5 * type - GAP);
}
