// Cyber Sprint for the viewer.

import { createSprintScreen } from "./screen.js";

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [];

export function usualSpeed() {
  return 1;
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, [name], signal) {
  return createSprintScreen(
    run,
    name,
    (scene) => ({ label: name, value: `★ ${scene.starsTaken}` }),
    signal,
  );
}
