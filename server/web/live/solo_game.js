// Takes one person's game from its title to its end and back. The game draws each screen.

import { messageOf } from "../errors.js";
import { successiveSignals } from "../signals.js";
import { el, fill } from "../viewer/dom.js";
import { momentAt } from "../viewer/film.js";
import { keepInView } from "../viewer/fit.js";
import { takeKey } from "../viewer/shortcuts.js";
import { bindPause } from "./pause.js";
import { translateProblem } from "./problems.js";

/**
 * @typedef {"title" | "starting" | "playing" | "paused" | "over" | "failed"} Phase
 * @typedef {import("../viewer/film.js").Moment} Moment
 * @typedef {import("../viewer/film.js").Run} Run
 * @typedef {import("../viewer/film.js").Screen} Screen
 */

/**
 * @typedef {object} Parts
 * @property {() => Record<string, unknown>} rules for `host.start`
 * @property {boolean} canPause which only a one-seat game can
 * @property {Run} titleRun a run of one scene, which is shown behind the title
 * @property {(run: Run, signal: AbortSignal) => Screen} createScreen
 * @property {(moment: Moment) => void} onScene told of each new scene
 * @property {(phase: Phase) => import("../viewer/dom.js").Child[]} onPhase told of each new phase,
 *   and gives what to put over the picture. A screen reader is told the first two items
 * @property {(moment: Moment, phase: Phase, seconds: number) => Moment} [adjust] changes what each
 *   picture shows, given how long the phase has lasted
 */

/**
 * A player's last presses and taps must not dismiss the result before it is read. So it stays until
 * there has been none for a moment, or else for the longer time.
 */
const SETTLE_MILLISECONDS = 500;
const LONGEST_SETTLE_MILLISECONDS = 2000;

export class SoloGame {
  #host;
  #parts;
  #display = el("div", { class: "screens" });
  #status = el("p", { class: "unseen", role: "status" });
  #nextScreenSignal;
  #phaseBegan = 0;
  #settlesAt = 0;
  /** @type {Screen | undefined} */
  #screen;
  #run;

  /** Its `data-phase` is the phase. */
  element = el("section", { class: "solo-game", tabindex: -1 }, this.#display, this.#status);
  /** @type {Phase} */
  phase = "title";
  /** @type {import("./live.js").Live | undefined} */
  live;
  /** Why the game failed, in its own language. */
  problem = "";
  togglePause = () => {};

  /**
   * Nothing is shown until `showTitle` is called.
   * @param {import("./host.js").Host} host
   * @param {Parts} parts
   */
  constructor(host, parts) {
    this.#host = host;
    this.#parts = parts;
    this.#run = parts.titleRun;
    this.#nextScreenSignal = successiveSignals(host.signal);
    const onPress = () => {
      const latest = this.#phaseBegan + LONGEST_SETTLE_MILLISECONDS;
      if (!this.awaitsPlayer)
        this.#settlesAt = Math.min(performance.now() + SETTLE_MILLISECONDS, latest);
    };
    for (const type of ["keydown", "pointerdown"])
      addEventListener(type, onPress, { signal: host.signal });
    const onFrame = () => {
      if (host.signal.aborted) return;
      requestAnimationFrame(onFrame);
      if (parts.adjust && (this.phase === "title" || this.phase === "over")) this.#draw();
    };
    requestAnimationFrame(onFrame);
  }

  /** The newest moment. */
  get moment() {
    return momentAt(this.#run, Infinity);
  }

  get scene() {
    return this.moment.scene;
  }

  /** Whether the title, a result or a failure is on show, and may be dismissed. */
  get awaitsPlayer() {
    const hasSettled = performance.now() > this.#settlesAt;
    return (
      this.phase === "title" || ((this.phase === "over" || this.phase === "failed") && hasSettled)
    );
  }

  /**
   * Gives some keys a meaning for whenever `awaitsPlayer` is true.
   * @param {string[]} codes
   * @param {() => void} action
   */
  bindPrompt(codes, action) {
    /** @param {KeyboardEvent} event */
    const onKeyDown = (event) => {
      if (codes.includes(event.code) && takeKey(event) && this.awaitsPlayer && !event.repeat)
        action();
    };
    addEventListener("keydown", onKeyDown, { signal: this.#host.signal });
  }

  /**
   * Replaces what is over the picture, until the next phase.
   * @param {...import("../viewer/dom.js").Child} content as `onPhase` gives it
   */
  announce(...content) {
    this.#screen?.announce(...content);
    const gist = content
      .slice(0, 2)
      .map((line) => (line instanceof Node ? line.textContent : line));
    this.#status.textContent = gist.join(". ");
  }

  /** Abandons any game that is going on. */
  showTitle() {
    this.#host.abandon();
    this.#show(this.#parts.titleRun);
    this.#enter("title");
  }

  /** Abandons any game that is going on, and plays a new one to its end. */
  async start() {
    if (this.phase === "starting") return;
    this.#host.abandon();
    this.#enter("starting");
    try {
      const live = await this.#host.start(this.#parts.rules());
      this.live = live;
      this.#show(live.run);
      live.animate((moment) => this.#draw(moment));
      const ended = live.begin(this.#parts.onScene);
      if (this.#parts.canPause) {
        this.togglePause = bindPause(live, (paused) => this.#enter(paused ? "paused" : "playing"));
      }
      this.#enter("playing");
      keepInView(this.element, live.signal);
      const { error } = await ended;
      if (error !== null) throw new Error(error);
      this.#enter("over");
      this.#draw();
    } catch (error) {
      if (this.#host.signal.aborted) return;
      this.problem = translateProblem(messageOf(error), this.#host.language);
      this.#enter("failed");
    }
  }

  /** @param {Run} run */
  #show(run) {
    this.#run = run;
    this.#screen = this.#parts.createScreen(run, this.#nextScreenSignal());
    fill(this.#display, this.#screen.element);
    this.#draw();
  }

  #draw(moment = this.moment) {
    const seconds = (performance.now() - this.#phaseBegan) / 1000;
    this.#screen?.show(this.#parts.adjust?.(moment, this.phase, seconds) ?? moment);
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.phase = phase;
    this.#phaseBegan = performance.now();
    this.#settlesAt = this.#phaseBegan + SETTLE_MILLISECONDS;
    this.element.dataset.phase = phase;
    this.announce(...this.#parts.onPhase(phase));
    if (phase === "playing") this.element.focus({ preventScroll: true });
  }
}
