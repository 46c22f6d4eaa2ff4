// Écho Labyrinthe for the viewer.

import { createEchoScreen, WHOLE_MAZE } from "./screen.js";

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [{ name: WHOLE_MAZE, label: "Whole maze", key: "m" }];

export function usualSpeed() {
  return 2;
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, [name], signal) {
  const screen = createEchoScreen(run, name, [name], signal);
  screen.element.querySelector(".gauges")?.setAttribute("lang", "fr");
  return screen;
}
