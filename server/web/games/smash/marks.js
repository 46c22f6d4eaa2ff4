// What is painted flat over the board: the forbidden zone, lines, the ink and the egg's remarks.

import { circle, clamp, trace } from "../../viewer/pen.js";
import { HEIGHT, STROKE_RADIUS, WIDTH } from "./board.js";
import { COLOURS } from "./colours.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./board.js").Stage} Stage
 */

/** The bar's length for each unit of ink, so that a level with little shows it. */
const INK_BAR_SCALE = 0.3;
/** Small type is spaced badly, so it is set this many times too large and then scaled. */
const TYPE_SCALE = 40;
const FONT = `bold ${0.48 * TYPE_SCALE}px "Comic Sans MS", "Chalkboard SE", system-ui, sans-serif`;

/** @param {Point[]} points */
export function lengthOf(points) {
  const lengths = points
    .slice(1)
    .map(([x, y], i) => Math.hypot(x - points[i][0], y - points[i][1]));
  return lengths.reduce((sum, length) => sum + length, 0);
}

/**
 * @param {Pen} pen
 * @param {Stage["egg"]} egg
 */
export function paintKeepOut(pen, { x, y, keepOut }) {
  pen.save();
  circle(pen, x, y, keepOut);
  Object.assign(pen, { fillStyle: "#ff30300f", strokeStyle: "#f0232b99", lineWidth: 0.05 });
  pen.setLineDash([0.18, 0.2]);
  pen.fill();
  pen.stroke();
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Point[]} points
 * @param {string} colour
 */
export function paintLine(pen, points, colour) {
  if (points.length === 0) return;
  trace(pen, [points[0], ...points]);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 * STROKE_RADIUS });
  pen.stroke();
}

/**
 * The level's number, and a bar of the ink that is left.
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {number} used
 */
export function paintHeading(pen, { level, ink }, used) {
  paintText(pen, `Niveau ${level}`, 0.3, HEIGHT - 0.55, "left");
  const length = INK_BAR_SCALE * ink;
  const bars = [
    { share: 1, lineWidth: 0.32, strokeStyle: COLOURS.outline },
    { share: 1, lineWidth: 0.22, strokeStyle: COLOURS.paper },
    { share: 1 - used / ink, lineWidth: 0.22, strokeStyle: COLOURS.clay },
  ];
  for (const { share, ...style } of bars.filter(({ share }) => share > 0.02)) {
    trace(
      pen,
      [0, share].map((part) => [0.45 + length * part, HEIGHT - 1.15]),
    );
    Object.assign(pen, style).stroke();
  }
}

/**
 * A speech bubble above the egg.
 * @param {Pen} pen
 * @param {Stage["egg"]} egg
 * @param {string} words
 */
export function paintRemark(pen, egg, words) {
  pen.font = FONT;
  const half = pen.measureText(words).width / TYPE_SCALE / 2 + 0.25;
  const [x, y] = [clamp(egg.x, half + 0.1, WIDTH - half - 0.1), egg.y + 1.85];
  pen.beginPath();
  pen.roundRect(x - half, y - 0.42, 2 * half, 0.84, 0.3);
  pen.moveTo(egg.x + 0.2, y - 0.4);
  pen.lineTo(egg.x, y - 0.8);
  pen.lineTo(egg.x - 0.2, y - 0.4);
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: COLOURS.outline, lineWidth: 0.1 });
  pen.stroke();
  pen.fill();
  paintText(pen, words, x, y, "center");
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {CanvasTextAlign} textAlign
 */
function paintText(pen, text, x, y, textAlign) {
  pen.save();
  pen.transform(1 / TYPE_SCALE, 0, 0, -1 / TYPE_SCALE, x, y);
  Object.assign(pen, { font: FONT, fillStyle: COLOURS.outline, textAlign, textBaseline: "middle" });
  pen.fillText(text, 0, 0);
  pen.restore();
}
