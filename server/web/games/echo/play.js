// Écho Labyrinthe for a person.

import { Keys } from "../../live/keys.js";
import { SoloGame } from "../../live/solo_game.js";
import { createSound } from "../../live/sound.js";
import { el } from "../../viewer/dom.js";
import { momentAt } from "../../viewer/film.js";
import { createEchoScreen } from "./screen.js";
import { bindTouch } from "./touch.js";
import { bottomLine, endScreen, failureScreen, pauseScreen, TUNES, titleScreen } from "./words.js";

export const language = "fr";

const CONTROLS = [
  { action: "up", keys: ["ArrowUp", "KeyW"] },
  { action: "down", keys: ["ArrowDown", "KeyS"] },
  { action: "left", keys: ["ArrowLeft", "KeyA"] },
  { action: "right", keys: ["ArrowRight", "KeyD"] },
  { action: "ping", keys: ["Space"] },
];

/** @type {import("./screen.js").Run} */
const TITLE_RUN = {
  step_seconds: 1,
  stage: { level: 1, size: 1, pingRadius: 0, pingCost: 0, revealSteps: 0, maze: null },
  stage_changes: [],
  scenes: [
    {
      ...{ x: 0, y: 0, energy: 100, pings: 0, score: 12000, ending: "playing" },
      ...{ ping: null, exitShows: false, enemies: [], unseen: [] },
    },
  ],
};

/**
 * A ping goes into the step that led to the scene on show, so that it is seen at once, unless
 * that step was in another level or lacked the energy.
 * @param {import("../../live/live.js").Live} live
 */
function stepForPing({ run, shownStep }) {
  const { step, scene, stage } = momentAt(run, Math.max(0, shownStep - 1));
  const couldPing = stage === momentAt(run, shownStep).stage && scene.energy >= stage.pingCost;
  return couldPing ? step : shownStep;
}

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  const sound = createSound("Son", host.signal);
  const keys = new Keys(CONTROLS, host.signal);
  const pause = el("button", { class: "pause", onclick: () => game.togglePause() });
  /** @type {string[]} */
  let dragged = [];
  let heard = { pings: 0, level: 1 };

  /** @param {string} [justPressed] */
  function steer(justPressed) {
    const ways = [...new Set([...keys.actions, ...dragged])].filter((word) => word !== "ping");
    const { live, phase } = game;
    if (!live || phase !== "playing") return;
    if (justPressed === "ping") live.tap("ping", ways, stepForPing(live));
    else live.steer(ways);
  }

  /** @param {import("./screen.js").Moment} moment */
  function onScene({ scene: { pings }, stage: { level } }) {
    if (pings > heard.pings) sound.play(TUNES.ping);
    if (level > heard.level) sound.play(TUNES.level);
    heard = { pings, level };
    steer();
  }

  /** @param {import("../../live/solo_game.js").Phase} phase */
  function onPhase(phase) {
    const isOn = phase === "playing" || phase === "paused";
    keys.listener = isOn ? steer : null;
    pause.disabled = !isOn;
    pause.textContent = phase === "paused" ? "Reprendre" : "Pause";
    game.element.dataset.ending = game.scene.ending;
    if (phase === "starting") heard = { pings: 0, level: 1 };
    if (phase === "over")
      sound.play(game.scene.ending === "victory" ? TUNES.victory : TUNES.defeat);
    return {
      title: titleScreen,
      starting: titleScreen,
      playing: () => [],
      paused: pauseScreen,
      over: () => endScreen(game.moment),
      failed: () => failureScreen(game.problem),
    }[phase]();
  }

  function onTap() {
    if (game.phase === "playing") steer("ping");
    else if (game.phase === "paused") game.togglePause();
    else if (game.phase === "title") game.start();
    else if (game.awaitsPlayer) game.showTitle();
  }

  /** @type {SoloGame} */
  const game = new SoloGame(host, {
    rules: () => ({ max_seconds: 3000 }),
    canPause: true,
    titleRun: TITLE_RUN,
    createScreen: (run, signal) => createEchoScreen(run, "You", bottomLine(), signal),
    onScene,
    onPhase,
  });
  game.bindPrompt(["Enter", "NumpadEnter"], () => game.phase === "title" && game.start());
  game.bindPrompt(["KeyR"], () => game.showTitle());
  bindTouch(game.element, {
    onTap,
    onDrag(ways) {
      dragged = ways;
      steer();
    },
  });
  game.element.classList.add("echo-game");
  game.element.append(el("div", { class: "controls" }, pause, sound.element));
  game.showTitle();
  return game.element;
}
