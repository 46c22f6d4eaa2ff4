// Cyber Sprint for a person.

import { Keys } from "../../live/keys.js";
import { SoloGame } from "../../live/solo_game.js";
import { createSound } from "../../live/sound.js";
import { el } from "../../viewer/dom.js";
import { prefersCalm } from "../../viewer/pen.js";
import { endMenu, failureMenu, pauseMenu, titleMenu } from "./menus.js";
import { emptyRun } from "./picture.js";
import { createSprintScreen } from "./screen.js";
import { bindTouch } from "./touch.js";

/**
 * @typedef {import("./picture.js").Moment} Moment
 * @typedef {import("../../live/solo_game.js").Phase} Phase
 */

const CONTROLS = [
  { action: "jump", keys: ["Space", "ArrowUp", "KeyW"] },
  { action: "slide", keys: ["KeyS", "ArrowDown"] },
];

/** @type {Record<string, import("../../live/sound.js").Note[]>} */
const TUNES = {
  jumping: [[280, 0.18, 720]],
  sliding: [[260, 0.3, 110]],
  running: [],
  star: [
    [1319, 0.05],
    [1760, 0.14],
  ],
  crash: [[320, 0.7, 40]],
  best: [523, 784, 1047, 1568].map((hertz) => [hertz, 0.15]),
};

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  const sound = createSound("Sound", host.signal);
  const keys = new Keys(CONTROLS, host.signal);
  const pause = el("button", { class: "pause", onclick: () => game.togglePause() }, "Pause");
  const titleRun = emptyRun(0);
  let heard = titleRun.scenes[0];
  let earlierBest = 0;

  /** @param {string} [justPressed] */
  function steer(justPressed) {
    // A slide overrules a jump, so a jump lets go of it.
    if (justPressed === "jump") game.live?.tap("jump", []);
    else game.live?.steer(keys.actions.at(-1) === "slide" ? ["slide"] : []);
  }

  /** @param {Moment} moment */
  function onScene({ scene }) {
    if (scene.pose !== heard.pose) sound.play(TUNES[scene.pose]);
    if (scene.starsTaken > heard.starsTaken) sound.play(TUNES.star);
    heard = scene;
  }

  /** @param {Phase} phase */
  function onPhase(phase) {
    const isNewBest = earlierBest > 0 && game.scene.score > earlierBest;
    keys.listener = phase === "playing" ? steer : null;
    pause.disabled = phase !== "playing";
    if (phase === "title" || phase === "starting") earlierBest = host.best()?.[0] ?? 0;
    if (phase === "starting") heard = titleRun.scenes[0];
    if (phase === "playing") steer();
    if (phase === "over") {
      sound.play([...(game.scene.crashed ? TUNES.crash : []), ...(isNewBest ? TUNES.best : [])]);
    }
    return {
      title: titleMenu,
      starting: () => [],
      playing: () => [],
      paused: pauseMenu,
      over: () => endMenu(game, isNewBest),
      failed: failureMenu,
    }[phase](game);
  }

  /** @param {import("./picture.js").Scene} scene */
  const bestGauge = ({ score }) => ({ label: "Best", value: Math.max(earlierBest, score) });
  /** @type {SoloGame} */
  const game = new SoloGame(host, {
    rules: () => ({ max_seconds: 1200 }),
    canPause: true,
    titleRun,
    createScreen: (run, signal) => createSprintScreen(run, "You", bestGauge, signal),
    onScene,
    onPhase,
    adjust,
  });
  game.bindPrompt(["Space", "Enter", "NumpadEnter"], () => game.start());
  bindTouch(game);
  game.element.classList.add("sprint-game");
  game.element.append(el("div", { class: "controls" }, pause, sound.element));
  earlierBest = host.best()?.[0] ?? 0;
  game.showTitle();
  return game.element;
}

/**
 * The runner runs on behind the title. A crash is shown only once the game is over, because until
 * then a late press may undo it.
 * @param {Moment} moment
 * @param {Phase} phase
 * @param {number} seconds for which the phase has lasted
 * @returns {Moment}
 */
function adjust(moment, phase, seconds) {
  const { scene, time } = moment;
  const movesOn = phase === "over" ? scene.crashed : phase === "title" && !prefersCalm();
  return {
    ...moment,
    time: movesOn ? time + 60 * seconds : time,
    scene: { ...scene, crashed: scene.crashed && phase === "over" },
  };
}
