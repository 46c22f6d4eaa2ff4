// Strokes and sums that every game's drawing needs.

/** @typedef {CanvasRenderingContext2D} Pen */

export const TURN = 2 * Math.PI;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether to leave out what blinks, flickers or starts by itself. */
export function prefersCalm() {
  return reducedMotion.matches;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * Part of the short way between two points on a loop. It may lie just beyond either end.
 * @param {number} from
 * @param {number} to
 * @param {number} part
 * @param {number} loop its length
 */
export function glide(from, to, part, loop) {
  return from + (to - from - loop * Math.round((to - from) / loop)) * part;
}

/**
 * Calls `draw` with the origin at a place, and again at the far edge if it is that near to one.
 * @param {Pen} pen
 * @param {number[]} place
 * @param {{width: number, height: number}} field
 * @param {number} reach
 * @param {() => void} draw
 */
export function drawWrapped(pen, [x, y], { width, height }, reach, draw) {
  /** @type {(at: number, size: number) => number[]} */
  const copies = (at, size) =>
    [at - size, at, at + size].filter((copy) => copy > -reach && copy < size + reach);
  for (const left of copies(x, width)) {
    for (const top of copies(y, height)) {
      pen.save();
      pen.translate(left, top);
      draw();
      pen.restore();
    }
  }
}

/**
 * A CSS pixel in the pen's units, for what must be legible at any size.
 * @param {Pen} pen
 */
export function pixel(pen) {
  const { a, b } = pen.getTransform();
  return devicePixelRatio / Math.hypot(a, b);
}

/**
 * Begins a path with a circle.
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, Math.abs(radius), 0, TURN);
}

/**
 * Begins a path through some points.
 * @param {Pen} pen
 * @param {number[][]} points
 */
export function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

/**
 * Centred text in the fill colour.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} [size] in CSS pixels
 */
export function write(pen, text, x, y, size = 12) {
  const scale = pixel(pen);
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  pen.font = `bold ${size}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(text, 0, 0);
  pen.restore();
}

/**
 * Looks random, but is the same at every visit to a moment. From 0 to 1.
 * @param {number} seed
 */
export function noise(seed) {
  return Math.abs(Math.sin(seed * 127.1 + 1) * 43758.5453) % 1;
}

/**
 * As minutes and seconds, rounded up.
 * @param {number} time in seconds
 */
export function clockFace(time) {
  const seconds = Math.ceil(time);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
