// Draw To Smash for a person. Each level is a live game of its own, whose level comes from a seed
// that the browser keeps. So it can be started again as often as the person likes.

import { askToHold, lockOrientation, vibrate } from "../../live/phone.js";
import { SoloGame } from "../../live/solo_game.js";
import { createSound } from "../../live/sound.js";
import { el } from "../../viewer/dom.js";
import { lastStep } from "../../viewer/film.js";
import { explainNoWebGl, hasWebGl } from "../../viewer/three_screen.js";
import { findEvent, sampleRun } from "./board.js";
import { Pencil } from "./pencil.js";
import { currentProgress, passLevel, resetProgress } from "./progress.js";
import { createSmashScreen, hasSmashed } from "./screen.js";
import { knock, MUSIC, NOISES, scratch } from "./sounds.js";

/**
 * @typedef {import("./board.js").Moment} Moment
 * @typedef {import("../../live/solo_game.js").Phase} Phase
 */

export const language = "fr";

const SMASH_VIBRATION = 200;
const LEAST_KNOCK = 1;
/** Between two scratches, or two knocks. */
const NOISE_GAP_MILLISECONDS = 70;
/** For which the egg laughs when a live game has used up its attempts, before the next one. */
const LAUGH_MILLISECONDS = 900;

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  return hasWebGl() ? new SmashGame(host).element : explainNoWebGl();
}

class SmashGame {
  #host;
  #sound;
  #game;
  #pencil;
  /** The level of the latest live game. */
  #played = currentProgress();
  #sceneCame = 0;
  #noiseCame = 0;

  /** @param {import("../../live/host.js").Host} host */
  constructor(host) {
    this.#host = host;
    this.#sound = createSound("Son", host.signal);
    const parts = { name: "You", gauges: () => [], trail: () => this.#pencil.points };
    /** @type {SoloGame} */
    const game = new SoloGame(host, {
      rules: () => this.#rules(),
      canPause: false,
      titleRun: sampleRun(),
      createScreen: (run, signal) => createSmashScreen(run, parts, signal),
      onScene: (moment) => this.#onScene(moment),
      onPhase: (phase) => this.#onPhase(phase),
      adjust: (moment) => this.#keepTime(moment),
    });
    this.#game = game;
    this.element = game.element;
    this.#pencil = new Pencil(game.element, {
      stage: () => (this.#isWaiting ? game.live?.run.stage : undefined),
      onPoint: () => this.#playSparingly(scratch()),
      onLift: (points) => this.#drop(points),
    });
    game.bindPrompt(["Space", "Enter", "NumpadEnter"], () => this.#start());
    game.element.classList.add("smash-game");
    game.element.prepend(askToHold("portrait", "Tenez votre téléphone à la verticale."));
    game.element.append(el("div", { class: "controls" }, this.#sound.element));
    game.showTitle();
    this.#sound.loop(MUSIC, host.signal);
  }

  get #isWaiting() {
    return this.#game.phase === "playing" && this.#game.scene.phase === "waiting";
  }

  #rules() {
    this.#played = currentProgress();
    return { levels: 1, ...this.#played };
  }

  /** Only the title asks for the whole screen, so that a person who leaves it stays out. */
  #start() {
    if (this.#game.phase === "title") lockOrientation(this.#host.frame, "portrait");
    this.#game.start();
  }

  /** @param {import("./board.js").Point[]} points */
  async #drop(points) {
    try {
      if (await this.#game.live?.move(points.flat())) return;
    } catch {
      // The stroke can be drawn again. If the game is lost, its stream says so.
    }
    this.#pencil.clear();
  }

  /**
   * No scene comes while the game waits, but the egg must go on moving.
   * @param {Moment} moment
   */
  #keepTime(moment) {
    const isStill = moment.scene.phase === "waiting" || this.#game.phase !== "playing";
    const steps = isStill ? (60 * (performance.now() - this.#sceneCame)) / 1000 : 0;
    // The trail gives way only once the picture has the drawing that it became.
    if (moment.scene.phase !== "waiting") this.#pencil.clear();
    return { ...moment, time: moment.time + steps };
  }

  /** @param {Moment} moment */
  #onScene({ scene }) {
    const { run } = /** @type {import("../../live/live.js").Live} */ (this.#game.live);
    const event = findEvent(run.scenes[lastStep(run) - 1], scene);
    this.#sceneCame = performance.now();
    if (event) this.#play(NOISES[event]);
    else if (scene.knock > LEAST_KNOCK) this.#playSparingly(knock(scene.knock));
    if (event === "failure") this.#pencil.clear();
    if (event !== "smash") return;
    vibrate(SMASH_VIBRATION);
    passLevel(this.#played);
    this.#game.announce(); // "Recommencer" would now skip the win
  }

  /** @param {import("../../live/sound.js").Track[]} tracks */
  #play(tracks) {
    for (const { notes, voice } of tracks) this.#sound.play(notes, voice);
  }

  /** @param {import("../../live/sound.js").Track} track */
  #playSparingly(track) {
    if (performance.now() - this.#noiseCame < NOISE_GAP_MILLISECONDS) return;
    this.#noiseCame = performance.now();
    this.#play([track]);
  }

  /**
   * @param {string} label
   * @param {string} kind
   * @param {() => void} [onclick]
   */
  #button(label, kind, onclick = () => this.#start()) {
    return el("button", { class: kind, onclick }, label);
  }

  /** @param {Phase} phase */
  #onPhase(phase) {
    this.#pencil.clear();
    if (phase === "title") return this.#title();
    if (phase === "failed") {
      const why = el("p", {}, this.#game.problem);
      return [el("h2", {}, "Oups !"), why, this.#button("Recommencer", "primary")];
    }
    if (phase === "over" && hasSmashed(this.#game.scene)) return this.#win();
    if (phase === "over") this.#restartSoon();
    return [this.#button("Recommencer", "restart")];
  }

  #title() {
    const level = currentProgress().first_level;
    return [
      el("h2", {}, "Draw To Smash"),
      el("p", {}, "Dessinez un trait. Il tombe. Écrasez l'œuf !"),
      this.#button(level > 1 ? `Continuer au niveau ${level}` : "Jouer", "primary"),
      level > 1 && this.#button("Nouvelle partie", "", () => this.#askToReset()),
    ];
  }

  /** The button that erases is not where "Nouvelle partie" was, so a double tap is harmless. */
  #askToReset() {
    const reset = () => {
      resetProgress();
      this.#start();
    };
    const keep = this.#button("Garder mon niveau", "primary", () => this.#game.showTitle());
    this.#game.announce(
      el("h2", {}, "Tout effacer ?"),
      el("p", {}, `Vous êtes au niveau ${currentProgress().first_level}.`),
      this.#button("Repartir du niveau 1", "", reset),
      keep,
    );
    keep.focus({ preventScroll: true });
  }

  #win() {
    this.#play(NOISES.win);
    return [
      el("h2", {}, "Écrasé !"),
      el("p", {}, `Niveau ${this.#played.first_level} réussi`),
      this.#button("Niveau suivant", "primary"),
    ];
  }

  #restartSoon() {
    const { live } = this.#game;
    setTimeout(() => {
      if (this.#game.live === live && !this.#host.signal.aborted) this.#game.start();
    }, LAUGH_MILLISECONDS);
  }
}
