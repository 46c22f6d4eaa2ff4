// Draws the shapes with which a bot shows its thinking.

import { circle, pixel, trace, write } from "./pen.js";

/**
 * Only places follow the game's coordinates. So circles stay round and text upright when the axes
 * have different scales, or y points up. A radius is in the units of x.
 * @param {CanvasRenderingContext2D} pen in the game's coordinates
 * @param {import("./film.js").Shape[]} shapes
 * @param {string} usualColour
 */
export function drawShapes(pen, shapes, usualColour) {
  const { a, b, c, d, e, f } = pen.getTransform();
  /** @type {(x: number, y: number) => [number, number]} */
  const place = (x, y) => [a * x + c * y + e, b * x + d * y + f];
  pen.save();
  pen.resetTransform();
  pen.lineWidth = 1.5 * pixel(pen);
  for (const shape of shapes) {
    // A canvas ignores a colour that it does not know, which leaves the usual one.
    for (const colour of [usualColour, String(shape.at(-1))]) {
      pen.strokeStyle = colour;
      pen.fillStyle = colour;
    }
    const start = place(shape[1], shape[2]);
    if (shape[0] === "text") {
      write(pen, shape[3], ...start);
    } else if (shape[0] === "circle") {
      circle(pen, ...start, shape[3] * Math.hypot(a, b));
      pen.stroke();
    } else if (shape[0] === "line") {
      trace(pen, [start, place(shape[3], shape[4])]);
      pen.stroke();
    }
  }
  pen.restore();
}
