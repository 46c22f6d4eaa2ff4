// Turns a finger or the mouse into a stroke. The server has the last word on what may be drawn, but
// the pencil keeps to the same limits, so that what falls is what the person saw.

import { HEIGHT, MOST_POINTS, STROKE_RADIUS, WIDTH } from "./board.js";
import { lengthOf } from "./marks.js";

/**
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./board.js").Stage} Stage
 */

const SPACING_PIXELS = 7;
/** The rules drop a point that is within 0.1 of the last. */
const LEAST_SPACING = 0.11;
/** For the rounding of the stage's numbers, and the line between two points. */
const MARGIN = 0.05;

/**
 * @param {import("./board.js").Solid} solid
 * @param {Point} point
 */
function distanceTo({ x, y, angle, radius = 0, width = 0, height = 0 }, point) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180));
  const [right, up] = [point[0] - x, point[1] - y];
  const along = Math.max(0, Math.abs(right * cos + up * sin) - width / 2);
  const across = Math.max(0, Math.abs(up * cos - right * sin) - height / 2);
  return Math.hypot(along, across) - radius;
}

/**
 * @param {Stage} stage
 * @param {Point} point
 */
function isFree({ egg, solids }, point) {
  const [x, y] = point;
  const room = Math.min(
    ...[x, WIDTH - x, y, HEIGHT - y, Math.hypot(x - egg.x, y - egg.y) - egg.keepOut],
    ...solids.map((solid) => distanceTo(solid, point) - STROKE_RADIUS),
  );
  return room > MARGIN;
}

/**
 * Adds evenly spaced points towards the target, until something is in the way.
 * @param {Point[]} points
 * @param {Point} target
 * @param {number} spacing
 * @param {Stage} stage
 */
function extend(points, target, spacing, stage) {
  if (points.length === 0 && isFree(stage, target)) points.push(target);
  while (points.length > 0 && points.length < MOST_POINTS) {
    const [x, y] = points[points.length - 1];
    const distance = Math.hypot(target[0] - x, target[1] - y);
    if (distance < spacing || lengthOf(points) + spacing > stage.ink) return;
    const [middle, next] = [spacing / 2, spacing].map((length) => {
      const part = length / distance;
      return /** @type {Point} */ ([x + part * (target[0] - x), y + part * (target[1] - y)]);
    });
    if (!isFree(stage, middle) || !isFree(stage, next)) return;
    points.push(next);
  }
}

export class Pencil {
  /**
   * The stroke so far. It stays after it is lifted, until `clear`.
   * @type {Point[]}
   */
  points = [];
  /** @type {number | undefined} */
  #pointer;
  #element;
  #parts;

  /**
   * @param {HTMLElement} element which holds the screen
   * @param {object} parts
   * @param {() => Stage | undefined} parts.stage the one to draw on, if one may be drawn on now
   * @param {() => void} parts.onPoint
   * @param {(points: Point[]) => void} parts.onLift
   */
  constructor(element, parts) {
    this.#element = element;
    this.#parts = parts;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup = (event) => this.#lift(event);
    element.onpointercancel = ({ pointerId }) => pointerId === this.#pointer && this.clear();
  }

  clear() {
    this.points = [];
    this.#pointer = undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { target, button, pointerId } = event;
    const isOnBoard = target instanceof HTMLCanvasElement && button === 0;
    const isBusy = this.#pointer !== undefined || this.points.length > 0;
    if (!isOnBoard || isBusy || !this.#parts.stage()) return;
    this.#pointer = pointerId;
    this.#element.setPointerCapture(pointerId);
    this.#move(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const stage = this.#parts.stage();
    const board = this.#element.querySelector(".glass")?.getBoundingClientRect();
    if (event.pointerId !== this.#pointer || !stage || !board) return;
    const unit = WIDTH / board.width;
    const count = this.points.length;
    // A quick curve would otherwise be cut to one chord for each picture.
    for (const { clientX, clientY } of [...(event.getCoalescedEvents?.() ?? []), event]) {
      /** @type {Point} */
      const target = [(clientX - board.left) * unit, (board.bottom - clientY) * unit];
      extend(this.points, target, Math.max(LEAST_SPACING, SPACING_PIXELS * unit), stage);
    }
    if (this.points.length > count) this.#parts.onPoint();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (event.pointerId !== this.#pointer) return;
    this.#pointer = undefined;
    if (this.points.length < 2) this.clear();
    else this.#parts.onLift(this.points);
  }
}
