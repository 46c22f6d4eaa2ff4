// Stickman Fight for the viewer.

import { clockGauge, coinGauge, createStickmanScreen } from "./screen.js";

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [];

export function usualSpeed() {
  return 1;
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, names, signal) {
  /** @param {import("./body.js").Moment} moment */
  const gauges = ({ scene, step }) => [
    coinGauge(scene, 0, names[0]),
    clockGauge(run, step, "Temps"),
    coinGauge(scene, 1, names[1]),
  ];
  const screen = createStickmanScreen(run, names, gauges, signal);
  screen.element.classList.add("stickman-replay");
  return screen;
}
