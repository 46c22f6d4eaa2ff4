// Stickman Fight for a person.

import { askToHold, lockOrientation, vibrate } from "../../live/phone.js";
import { SoloGame } from "../../live/solo_game.js";
import { createSound } from "../../live/sound.js";
import { el } from "../../viewer/dom.js";
import { explainNoWebGl, hasWebGl } from "../../viewer/three_screen.js";
import { posedRun, STEPS_A_SECOND } from "./body.js";
import { healthsOf, isKnockout } from "./bout.js";
import { clockGauge, coinGauge, createStickmanScreen, HEAVY_DAMAGE, pointAt } from "./screen.js";
import { listenTo, MUSIC, SOUNDS } from "./sounds.js";

/**
 * @typedef {import("./body.js").Moment} Moment
 * @typedef {import("../../live/solo_game.js").Phase} Phase
 */

export const seats = ["orange", "blue"];
/** Starter is too mild: it hardly hurts somebody who lies still. */
export const firstOpponent = "Windmill";
export const language = "fr";

const VIBRATION_MILLISECONDS = 50;

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  if (!hasWebGl()) return explainNoWebGl();
  const sound = createSound("Son", host.signal);
  const titleRun = posedRun();
  let soundsAt = listenTo(titleRun);

  /** @param {import("./sounds.js").Name} name */
  function play(name) {
    for (const { notes, voice } of SOUNDS[name]) sound.play(notes, voice);
  }

  /** @param {Moment} moment */
  function onScene({ scene, step }) {
    soundsAt(step).forEach(play);
    if (scene.impacts.some(({ damage }) => damage >= HEAVY_DAMAGE)) vibrate(VIBRATION_MILLISECONDS);
  }

  /** @param {Phase} phase */
  function onPhase(phase) {
    if (phase === "playing" && game.live) {
      soundsAt = listenTo(game.live.run);
      sound.loop(MUSIC, game.live.signal);
    }
    if (phase === "over" && leadOf(game) !== 0) play(leadOf(game) > 0 ? "fanfare" : "trombone");
    return noticeFor(game, phase, host);
  }

  /** @type {SoloGame} */
  const game = new SoloGame(host, {
    rules: () => ({}),
    canPause: false,
    titleRun,
    createScreen: (run, signal) =>
      createStickmanScreen(
        run,
        game.live?.names ?? seats,
        ({ scene, step }) => [coinGauge(scene, game.live?.seat ?? 0), clockGauge(run, step)],
        signal,
      ),
    onScene,
    onPhase,
    // Before and after a fight the background goes on shifting, and the last coins fall.
    adjust: (moment, phase, seconds) =>
      phase === "title" || phase === "over"
        ? { ...moment, time: moment.time + STEPS_A_SECOND * seconds }
        : moment,
  });
  game.bindPrompt(["Space", "Enter", "NumpadEnter"], () => game.start());
  bindDrag(game);
  game.element.classList.add("stickman-game");
  game.element.prepend(askToHold("landscape", "Tournez votre téléphone à l’horizontale."));
  game.element.append(el("div", { class: "controls" }, sound.element));
  game.showTitle();
  return game.element;
}

/**
 * The person's health less their opponent's.
 * @param {SoloGame} game
 */
function leadOf({ live, scene }) {
  const [mine, theirs] = healthsOf(scene, live?.seat ?? 0);
  return mine - theirs;
}

/** @param {SoloGame} game which is over */
function describeResult(game) {
  const [mine, theirs] = healthsOf(game.scene, game.live?.seat ?? 0);
  const result = ["Défaite", "Égalité", "Victoire !"][1 + Math.sign(mine - theirs)];
  const manner = isKnockout(game.scene) ? "K.-O." : "Temps écoulé";
  return [el("h2", {}, result), el("p", {}, `${manner} · Santé : ${mine} contre ${theirs}`)];
}

/**
 * @param {SoloGame} game
 * @param {Phase} phase
 * @param {import("../../live/host.js").Host} host
 */
function noticeFor(game, phase, host) {
  function onclick() {
    if (!game.awaitsPlayer) return;
    // Only the title asks for the whole screen, so that a person who leaves it stays out.
    if (phase === "title") lockOrientation(host.frame, "landscape");
    game.start();
  }
  /** @param {string} label */
  const button = (label) => el("button", { onclick }, label);
  if (phase === "title") {
    const hint = "Glissez pour bouger. Tracez des cercles pour frapper fort, et visez la tête !";
    return [el("h2", {}, "Stickman Fight"), el("p", {}, hint), button("Combattre")];
  }
  if (phase === "over") return [...describeResult(game), button("Redémarrer")];
  return phase === "failed" ? [el("p", {}, game.problem), button("Redémarrer")] : [];
}

/**
 * The target is under the finger that came down last, or the mouse while its button is held.
 * @param {SoloGame} game
 */
function bindDrag(game) {
  const { element } = game;
  /** @type {number | undefined} */
  let dragging;
  /** @param {PointerEvent} event */
  function follow(event) {
    const picture = element.querySelector(".glass")?.getBoundingClientRect();
    if (event.pointerId === dragging && picture) game.live?.steer(pointAt(picture, event));
  }
  element.onpointerdown = (event) => {
    const isOnControl = event.target instanceof Element && event.target.closest("button, label");
    if (isOnControl || event.button !== 0 || game.awaitsPlayer) return;
    dragging = event.pointerId;
    element.setPointerCapture(dragging);
    follow(event);
  };
  element.onpointermove = follow;
  element.onlostpointercapture = ({ pointerId }) => {
    if (pointerId !== dragging) return;
    dragging = undefined;
    game.live?.steer([]);
  };
}
