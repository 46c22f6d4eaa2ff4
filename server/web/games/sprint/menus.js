// What Cyber Sprint puts over its picture.

import { el } from "../../viewer/dom.js";
import { nextObstacle } from "./screen.js";

/** @typedef {import("../../live/solo_game.js").SoloGame} SoloGame */

const ADVICE = {
  crate: "Jump over a crate",
  "low laser": "Jump over a low laser",
  pit: "Jump across a pit",
  "high laser": "Slide under a high laser",
  gate: "Slide under a gate",
};

/** @type {(label: string, onclick: () => void, kind?: string) => HTMLElement} */
const button = (label, onclick, kind) => el("button", { class: kind, onclick }, label);

/** @param {SoloGame} game */
export function titleMenu(game) {
  /** @type {(key: string, does: string) => HTMLElement} */
  const hint = (key, does) => el("span", {}, el("b", {}, key), ` ${does} `);
  return [
    el("h2", { class: "logo" }, "Cyber Sprint"),
    el("p", { class: "for-keys" }, hint("Space", "jump"), hint("S", "slide"), hint("Esc", "pause")),
    el("p", { class: "for-touch" }, hint("Tap", "jump"), hint("Swipe down", "slide")),
    button("Run", () => game.start(), "primary"),
  ];
}

/** @param {SoloGame} game */
export function pauseMenu(game) {
  return [
    el("h2", {}, "Paused"),
    el(
      "p",
      {},
      button("Resume", () => game.togglePause(), "primary"),
      button("Restart", () => game.start()),
      button("Quit", () => game.showTitle()),
    ),
  ];
}

/** @param {SoloGame} game */
function againButton(game) {
  return button("Run again", () => game.awaitsPlayer && game.start(), "primary");
}

/**
 * @param {SoloGame} game
 * @param {boolean} isNewBest
 */
export function endMenu(game, isNewBest) {
  /** @type {import("./picture.js").Scene} */
  const scene = game.scene;
  const { score, x, passed, starsTaken, crashed } = scene;
  const obstacle = crashed && nextObstacle(scene);
  return [
    el("h2", {}, isNewBest ? "New best!" : crashed ? "Game over" : "You outran the city"),
    el("p", { class: "score" }, score),
    el("p", {}, `distance ${Math.floor(x)} · obstacles ${passed} · stars ${starsTaken}`),
    obstacle && el("p", { class: "advice" }, ADVICE[obstacle.kind]),
    againButton(game),
  ];
}

/** @param {SoloGame} game */
export function failureMenu(game) {
  return [el("p", {}, `Stopped: ${game.problem}`), againButton(game)];
}
