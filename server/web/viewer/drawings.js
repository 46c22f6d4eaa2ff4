// Draws the shapes with which a bot shows its thinking.

import { circle, pixel, trace, write } from "./pen.js";

/**
 * @param {CanvasRenderingContext2D} pen in the game's coordinates
 * @param {import("./film.js").Shape[]} shapes
 * @param {string} usualColour
 */
export function drawShapes(pen, shapes, usualColour) {
  pen.lineWidth = 1.5 * pixel(pen);
  for (const shape of shapes) {
    // A canvas ignores a colour that it does not know, which leaves the usual one.
    for (const colour of [usualColour, String(shape.at(-1))]) {
      pen.strokeStyle = colour;
      pen.fillStyle = colour;
    }
    if (shape[0] === "text") {
      write(pen, shape[3], shape[1], shape[2]);
    } else if (shape[0] === "circle") {
      circle(pen, shape[1], shape[2], shape[3]);
      pen.stroke();
    } else if (shape[0] === "line") {
      const [, x1, y1, x2, y2] = shape;
      trace(pen, [
        [x1, y1],
        [x2, y2],
      ]);
      pen.stroke();
    }
  }
}
