// Draw To Smash for the viewer.

import { createSmashScreen } from "./screen.js";

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [{ name: "solution", label: "A solution", key: "s" }];

export function usualSpeed() {
  return 1;
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, [name], signal) {
  /** @param {import("./board.js").Moment} moment */
  const gauges = ({ stage, scene }) => [
    { label: name, value: scene.score },
    { label: "Niveau", value: stage.level },
    { label: "Essai", value: scene.attempt },
  ];
  const screen = createSmashScreen(run, { name, gauges, trail: () => [] }, signal);
  screen.element.querySelector(".gauges")?.setAttribute("lang", "fr");
  return screen;
}
