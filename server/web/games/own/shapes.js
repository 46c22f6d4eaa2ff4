// The shapes that a host's game draws: painting them, and finding the one under a finger.

/**
 * What was not given is false. An action is in a list of its own.
 * @typedef {string | false} Colour
 * @typedef {[unknown] | false} Action
 * @typedef {["rect", number, number, number, number, Colour, Action]
 *   | ["circle", number, number, number, Colour, Action]
 *   | ["polygon", number[], Colour, Action]
 *   | ["line", number, number, number, number, Colour, number | false]
 *   | ["text", number, number, string, Colour, number | false, string | false]} Shape
 */

/**
 * @typedef {{game: {size: [number, number], keys: Record<string, unknown>}, colours: string[],
 *   seat: number}} Stage
 * @typedef {{shapes?: Shape[] | null, view?: unknown, turn: number[], moves?: unknown[],
 *   rejected?: string}} Scene
 */

const INK = "#eef0ff";
const FONT = 'system-ui, "Segoe UI", "DejaVu Sans", sans-serif';

/** Letters are laid out at this size and then scaled, since a tiny font is spaced badly. */
const FONT_SIZE = 100;

/** The usual size of a text and width of a line, as parts of the picture's longer side. */
const USUAL = { text: 1 / 24, line: 1 / 200 };

/** The rules never learn a name: g.name(seat) is a character from here on, for private use. */
const FIRST_NAME_MARK = 0xe000;

/**
 * @param {string} text
 * @param {string[]} names
 */
export function withNames(text, names) {
  return text.replace(
    /[\ue000-\ue03f]/g,
    (mark) => names[mark.charCodeAt(0) - FIRST_NAME_MARK] ?? "",
  );
}

/**
 * The outline of a shape that is filled, or null.
 * @param {Shape} shape
 */
export function outline(shape) {
  const path = new Path2D();
  if (shape[0] === "rect") {
    const [, x, y, width, height] = shape;
    path.rect(x, y, width, height);
  } else if (shape[0] === "circle") {
    path.arc(shape[1], shape[2], Math.abs(shape[3]), 0, 2 * Math.PI);
  } else if (shape[0] === "polygon") {
    for (let at = 0; at < shape[1].length; at += 2) path.lineTo(shape[1][at], shape[1][at + 1]);
    path.closePath();
  } else {
    return null;
  }
  return path;
}

/**
 * @param {Shape} shape
 * @returns {Action}
 */
export function actionOf(shape) {
  return shape[0] !== "line" && shape[0] !== "text" && /** @type {Action} */ (shape.at(-1));
}

/**
 * A canvas ignores a colour that it does not know, which leaves the usual one.
 * @param {CanvasRenderingContext2D} pen
 * @param {Colour} colour
 */
function dip(pen, colour) {
  for (const each of [INK, colour || INK]) {
    pen.fillStyle = each;
    pen.strokeStyle = each;
  }
}

/**
 * A text that would leave the picture is narrowed to fit.
 * @param {CanvasRenderingContext2D} pen
 * @param {Extract<Shape, {0: "text"}>} shape
 * @param {string[]} names
 * @param {[number, number]} size
 */
function write(pen, [, x, y, text, colour, height, side], names, size) {
  const scale = (height || USUAL.text * Math.max(...size)) / FONT_SIZE;
  const align = side === "right" ? side : side && side !== "left" ? "center" : "left";
  const room = { left: size[0] - x, right: x, center: 2 * Math.min(x, size[0] - x) }[align];
  pen.save();
  dip(pen, colour);
  pen.translate(x, y);
  pen.scale(scale, scale);
  Object.assign(pen, {
    font: `600 ${FONT_SIZE}px ${FONT}`,
    textAlign: align,
    textBaseline: "middle",
  });
  for (const [row, line] of withNames(text, names).split("\n").entries()) {
    pen.fillText(line, 0, (0.04 + 1.2 * row) * FONT_SIZE, room > 0 ? room / scale : undefined);
  }
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen in the picture's units
 * @param {Shape[]} shapes
 * @param {string[]} names
 * @param {[number, number]} size
 */
export function paintShapes(pen, shapes, names, size) {
  for (const shape of shapes) {
    if (shape[0] === "text") {
      write(pen, shape, names, size);
    } else if (shape[0] === "line") {
      const [, x1, y1, x2, y2, colour, width] = shape;
      dip(pen, colour);
      pen.lineWidth = width || USUAL.line * Math.max(...size);
      pen.stroke(new Path2D(`M ${x1} ${y1} L ${x2} ${y2}`));
    } else {
      dip(pen, /** @type {Colour} */ (shape.at(-2)));
      pen.fill(/** @type {Path2D} */ (outline(shape)));
    }
  }
}

/** For asking where a point is. Nothing is ever painted with it. */
const probe = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * The uppermost shape at a point that has an action. Those without one let a click through.
 * @param {Shape[]} shapes
 * @param {number} x
 * @param {number} y
 */
export function shapeAt(shapes, x, y) {
  const FINE = 1000; // a canvas takes a curve to within a part of a pixel
  probe.setTransform(FINE, 0, 0, FINE, 0, 0);
  return shapes.findLast(
    (shape) =>
      actionOf(shape) &&
      probe.isPointInPath(/** @type {Path2D} */ (outline(shape)), FINE * x, FINE * y),
  );
}
