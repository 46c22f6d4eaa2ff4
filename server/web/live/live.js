// One game that runs on the server: its scenes come in, and the player's input goes out.

import { act } from "../api.js";
import { codeOf } from "../errors.js";
import { controllerWithin } from "../signals.js";
import { lastStep, momentAt } from "../viewer/film.js";
import { clamp } from "../viewer/pen.js";
import { SILENCE, watchSilence } from "./silence.js";
import { createSteering } from "./steering.js";

/**
 * The `end` event. A game that was cut short has only `error`.
 * @typedef {{error: string} | {error: null, scores: number[], tie_breaks: number[][],
 *   places: number[], winner: number | null, forfeit: string | null, replay: string}} Ending
 * @typedef {import("./steering.js").Actions} Actions
 * @typedef {import("../viewer/film.js").Moment} Moment
 */

/** How much further than one step the picture may trail the game, to hide a late scene. */
const SLACK_SECONDS = 0.03;
const OUT_OF_VIEW = "the page was out of view";

/**
 * Calls `action` once, as soon as the page is in that state.
 * @param {DocumentVisibilityState} state
 * @param {AbortSignal} signal
 * @param {() => void} action
 */
function oncePageIs(state, signal, action) {
  if (document.visibilityState === state) action();
  else document.addEventListener("visibilitychange", action, { signal, once: true });
}

export class Live {
  #id;
  #language;
  #over;
  #steering;
  #shownTime = 0;
  /** The furthest step that has come. Just after a rewind, the run is shorter than this. */
  #furthestStep = 0;
  #lastMoveStep = -1;
  #hasDetached = false;
  /**
   * Requests that must keep their order wait for this, so that they follow the stream's opening and each other.
   * @type {Promise<unknown>}
   */
  #lastRequest = Promise.resolve();

  /**
   * Set just before `signal` is aborted, unless the game is abandoned.
   * @type {Ending | undefined}
   */
  ending;

  /**
   * @param {{live: string, seat: number, bots: {name: string, colour?: string}[],
   *   run: import("../viewer/film.js").Run}} reply to `play`
   * @param {import("./problems.js").Language} language
   * @param {AbortSignal} abandoned
   */
  constructor({ live, seat, bots, run }, language, abandoned) {
    this.#id = live;
    this.#language = language;
    this.#over = controllerWithin(abandoned);
    this.run = run;
    this.seat = seat;
    /** Whoever is in each seat. */
    this.bots = bots.with(seat, { ...bots[seat], name: "You" });
    this.names = this.bots.map(({ name }) => name);
    /** Aborted when the game ends or is abandoned. */
    this.signal = this.#over.signal;
    this.signal.addEventListener("abort", () => this.#freePlace());
    this.#steering = createSteering((actions, step) => this.#send("steer", { actions, step }));
  }

  /**
   * Sets the game going, and gives its ending. If it is abandoned later, no ending comes.
   * @param {(newest: Moment) => void} onScene
   * @param {{waits?: boolean}} [manner] `waits` if nothing is lost while the page is hidden
   * @returns {Promise<Ending>}
   */
  async begin(onScene, { waits = false } = {}) {
    const { signal } = this;
    signal.throwIfAborted();
    const canWait = waits || this.names.length === 1;
    return new Promise((resolve) => {
      /** @param {Ending} ending */
      const end = (ending) => {
        this.ending = ending;
        this.#over.abort();
        resolve(ending);
      };
      addEventListener("pagehide", () => end({ error: OUT_OF_VIEW }), { signal });
      this.#follow(onScene, canWait, end);
    });
  }

  /**
   * Calls `draw` for each picture until the game ends, moving towards the newest scene at the
   * game's own pace.
   * @param {(moment: Moment) => void} draw
   */
  animate(draw) {
    const { run } = this;
    const longestLag = 1 + SLACK_SECONDS / run.step_seconds;
    let before = performance.now();
    /** @param {number} now */
    const onFrame = (now) => {
      if (this.signal.aborted) return;
      requestAnimationFrame(onFrame);
      if (lastStep(run) < this.#furthestStep) return;
      const steps = Math.max(0, now - before) / 1000 / run.step_seconds;
      this.#shownTime = clamp(this.#shownTime + steps, lastStep(run) - longestLag, lastStep(run));
      before = now;
      draw(momentAt(run, this.#shownTime));
    };
    requestAnimationFrame(onFrame);
  }

  /** The step of the scene that is being shown. */
  get shownStep() {
    return Math.floor(this.#shownTime);
  }

  /**
   * Input for a real-time game, which holds until the next call.
   * @param {Actions} actions
   * @param {number} [step] of the scene that they respond to: by default, the one being shown
   */
  steer(actions, step = this.shownStep) {
    this.#steering(actions, step);
  }

  /**
   * Gives a word once.
   * @param {string} word
   * @param {Actions} held with it and after it
   * @param {number} [step] as for `steer`
   */
  tap(word, held, step = this.shownStep) {
    this.steer([...held, word], step);
    this.steer(held, step);
  }

  /**
   * Input for a game that waits. Only one move is taken for each scene: this gives false for any
   * other. If it rejects, the move can safely be made again.
   * @param {unknown[]} actions
   */
  async move(actions) {
    const step = lastStep(this.run);
    if (step <= this.#lastMoveStep) return false;
    this.#lastMoveStep = step;
    try {
      await this.#sendInTurn("steer", { actions, step });
      return true;
    } catch (error) {
      if (codeOf(error) === "conflict") return false;
      this.#lastMoveStep = step - 1;
      throw error;
    }
  }

  /** @param {boolean} paused for a one-seat game only */
  setPaused(paused) {
    return this.#sendInTurn("pause", { paused });
  }

  /**
   * Keeps the run up to date.
   * @param {EventSource} stream
   * @param {(newest: Moment) => void} onScene
   */
  #record(stream, onScene) {
    const { run } = this;
    stream.addEventListener("stage", ({ data }) => {
      run.stage_changes.push([run.scenes.length, JSON.parse(data)]);
    });
    stream.addEventListener("rewind", ({ data }) => {
      const { step } = JSON.parse(data);
      run.scenes.length = step + 1;
      run.stage_changes = run.stage_changes.filter(([from]) => from <= step);
    });
    stream.addEventListener("scene", ({ data }) => {
      run.scenes.push(JSON.parse(data));
      // Input made in answer to a corrected scene from the past would cause another rewind.
      if (lastStep(run) < this.#furthestStep) return;
      this.#furthestStep = lastStep(run);
      onScene(momentAt(run, lastStep(run)));
    });
  }

  /**
   * Holds a stream for as long as the page is in view, and opens another when it is so again. A
   * browser has only six connections to a server, for all its tabs.
   * @param {(newest: Moment) => void} onScene
   * @param {boolean} canWait
   * @param {(ending: Ending) => void} end
   */
  #follow(onScene, canWait, end) {
    const following = controllerWithin(this.signal);
    const { signal } = following;
    const stream = this.#openStream(signal);
    this.#record(stream, onScene);
    const heard = watchSilence(signal, this.#language, () => end({ error: SILENCE }));
    for (const type of ["scene", "idle"]) stream.addEventListener(type, heard);
    stream.addEventListener("end", ({ data }) => end(JSON.parse(data)));
    stream.addEventListener("error", () => {
      const isRefused = stream.readyState === stream.CLOSED;
      end({ error: isRefused ? "the game was left for too long" : "the connection was lost" });
    });
    stream.addEventListener("detached", () => {
      following.abort();
      oncePageIs("visible", this.signal, () => this.#follow(onScene, canWait, end));
    });
    oncePageIs("hidden", signal, () => {
      const stop = () => end({ error: OUT_OF_VIEW });
      if (!canWait) return stop();
      this.#hasDetached = true;
      this.#sendInTurn("detach", {}).catch(stop);
    });
  }

  /** @param {AbortSignal} signal closes it */
  #openStream(signal) {
    const stream = new EventSource(`api/v1/live/${this.#id}`);
    signal.addEventListener("abort", () => stream.close());
    const opened = new Promise((resolve) => {
      stream.addEventListener("open", resolve);
      signal.addEventListener("abort", resolve);
    });
    this.#lastRequest = Promise.all([this.#lastRequest, opened]);
    return stream;
  }

  /** A detached game has no stream to end it by closing. A beacon outlasts a page that closes. */
  #freePlace() {
    if (!this.#hasDetached || this.ending?.error === null) return;
    navigator.sendBeacon("api/v1/abandon", JSON.stringify({ live: this.#id }));
  }

  /**
   * @param {string} op
   * @param {Record<string, unknown>} parameters
   */
  #sendInTurn(op, parameters) {
    const request = this.#lastRequest.then(() => this.#send(op, parameters));
    this.#lastRequest = request.catch(() => {}); // the caller gets the failure, through `request`
    return request;
  }

  /**
   * Does nothing once the game is over.
   * @param {string} op
   * @param {Record<string, unknown>} parameters
   */
  async #send(op, parameters) {
    try {
      await act(op, { live: this.#id, ...parameters }, { signal: this.signal });
    } catch (error) {
      if (!this.signal.aborted) throw error;
    }
  }
}
