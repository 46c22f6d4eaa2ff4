// Stickman Fight for the viewer.

import { coinGauge, createStickmanScreen } from "./screen.js";

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [];

export function usualSpeed() {
  return 1;
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, names, signal) {
  /** @param {import("./body.js").Moment} moment */
  const gauges = ({ scene }) => names.map((name, seat) => coinGauge(scene, seat, name));
  const screen = createStickmanScreen(run, names, gauges, signal);
  screen.element.classList.add("stickman-replay");
  return screen;
}
