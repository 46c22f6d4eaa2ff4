// Pac-Man for a person.

import { createPadGame } from "../../live/pad_game.js";
import { createPilot } from "./pilot.js";
import { createScreen } from "./replay.js";

/** @type {import("../../live/pad.js").Control[]} */
const CONTROLS = [
  { action: "up", symbol: "↑", place: "up", keys: ["ArrowUp", "KeyW"], hint: "↑ W" },
  { action: "left", symbol: "←", place: "left", keys: ["ArrowLeft", "KeyA"], hint: "← A" },
  { action: "down", symbol: "↓", place: "down", keys: ["ArrowDown", "KeyS"], hint: "↓ S" },
  { action: "right", symbol: "→", place: "right", keys: ["ArrowRight", "KeyD"], hint: "→ D" },
];

/** @param {import("../../viewer/film.js").Moment} last */
function explainEnd({ scene: { dots, lives } }) {
  if (dots === 0) return "The maze is cleared";
  return lives === 0 ? "No lives are left" : "Time is up";
}

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  return createPadGame(host, { controls: CONTROLS, createScreen, createPilot, explainEnd });
}
