// Spacewar for a person: the ship does whatever the held buttons say.

import { createPadGame } from "../../live/pad_game.js";
import { createScreen } from "./replay.js";

export { seats } from "./replay.js";

/** @type {import("../../live/pad.js").Control[]} */
const CONTROLS = [
  { action: "turn left", symbol: "↺", place: "left", keys: ["ArrowLeft", "KeyA"], hint: "← A" },
  { action: "turn right", symbol: "↻", place: "right", keys: ["ArrowRight", "KeyD"], hint: "→ D" },
  { action: "fire engine", symbol: "Thrust", place: "up", keys: ["ArrowUp", "KeyW"], hint: "↑ W" },
  { action: "fire missile", symbol: "Fire", place: "fire", keys: ["Space"], hint: "Space" },
  { action: "hyperspace", symbol: "Jump", place: "down", keys: ["ArrowDown", "KeyS"], hint: "↓ S" },
];

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  return createPadGame(host, {
    controls: CONTROLS,
    createScreen,
    createPilot: (live) => (held) => live.steer(held),
  });
}
