// Where a replay has got to, and how it moves on. It sends "change" whenever either changes.

import { clamp } from "./pen.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** A tab that comes back into view goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

export class Playhead extends EventTarget {
  /** In steps, with a fraction while playing. */
  time = 0;
  isPlaying = false;
  #request = 0;

  /**
   * @param {number} end the last step
   * @param {number} stepSeconds
   * @param {number} speed one of SPEEDS
   */
  constructor(end, stepSeconds, speed) {
    super();
    this.end = end;
    this.stepSeconds = stepSeconds;
    this.speed = speed;
  }

  get step() {
    return Math.floor(this.time);
  }

  /** @param {() => void} listener called now too */
  watch(listener) {
    this.addEventListener("change", listener);
    listener();
  }

  play() {
    if (this.isPlaying) return;
    this.isPlaying = true;
    this.seek(this.time === this.end ? 0 : this.time);
    this.#request = requestAnimationFrame((now) => this.#advance(now, now));
  }

  /** @param {number} [step] where to rest */
  pause(step = this.step) {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
    this.seek(step);
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.end);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} index in SPEEDS */
  chooseSpeed(index) {
    this.speed = SPEEDS[clamp(index, 0, SPEEDS.length - 1)];
    this.seek(this.time);
  }

  /**
   * @param {number} before in milliseconds
   * @param {number} now
   */
  #advance(before, now) {
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
    const time = this.time + (seconds * this.speed) / this.stepSeconds;
    if (time >= this.end) {
      this.pause(this.end);
    } else {
      this.#request = requestAnimationFrame((next) => this.#advance(now, next));
      this.seek(time);
    }
  }
}
