// Any host's game for the viewer: it paints what the game's own draw has listed.

import { CanvasScreen } from "../../viewer/canvas_screen.js";
import { paintShapes, withNames } from "./shapes.js";
import { createViewTable } from "./view_table.js";

/**
 * @typedef {import("./shapes.js").Stage} Stage
 * @typedef {import("./shapes.js").Scene} Scene
 */

/** Of the picture's texts, for a screen reader. */
const MOST_READ = 12;

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [];

export function usualSpeed() {
  return 1;
}

/**
 * @param {import("../../viewer/film.js").Run<Stage, Scene>} run
 * @param {string[]} names
 * @param {AbortSignal} [signal]
 * @param {(pen: CanvasRenderingContext2D) => void} [paintOver]
 * @returns {import("../../viewer/film.js").Screen}
 */
export function createScreen(run, names, signal, paintOver) {
  const { game, colours } = run.stage;
  // More than two would not fit above the picture. The list of places has them all.
  const seats = [...names.keys()].filter((seat) => names.length <= 2 || seat === run.stage.seat);
  if (!("shapes" in run.scenes[0])) return createViewTable(seats, names, colours);
  /** @type {import("../../viewer/canvas_screen.js").Painter<Stage, Scene>} */
  const painter = {
    width: game.size[0],
    height: game.size[1],
    colours,
    paint(pen, { scene }) {
      paintShapes(pen, scene.shapes ?? [], names, game.size);
      paintOver?.(pen);
    },
    gauges: () =>
      seats.map((seat) => ({
        label: names.length > 1 ? `Seat ${seat + 1}` : "Player",
        value: names[seat],
        colour: colours[seat],
      })),
    describe({ scene }) {
      const texts = (scene.shapes ?? []).flatMap((shape) =>
        shape[0] === "text" ? [shape[3]] : [],
      );
      return withNames(texts.slice(0, MOST_READ).join(". "), names) || "A picture of the game.";
    },
    markers: () => [],
  };
  const screen = new CanvasScreen(run, painter, signal);
  screen.element.classList.add("own");
  return screen;
}
