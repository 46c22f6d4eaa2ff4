// Counts down to the reader's next deadline, by the server's clock.

import { look, session } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { mayEnter, nextDeadline } from "./deadlines.js";

const REFRESH_MS = 15_000;
const TICK_MS = 250;
const URGENT_MS = 10 * 60_000;
/** The server tells the time in whole seconds, so a smaller difference may be none at all. */
const CLOCK_SLACK_MS = 1500;
const MOST_TITLES = 2;

/** @typedef {import("./progress.js").Status} Status */
/** @typedef {import("./deadlines.js").Deadline} Deadline */

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const days = Math.floor(seconds / 86400);
  const parts = [(seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60];
  const time = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  return days ? `${days} ${days === 1 ? "day" : "days"} ${time}` : time;
}

/** @param {Deadline} deadline */
function label({ round, isOpening, titles }) {
  const games = titles.length > MOST_TITLES ? `${titles.length} games` : titles.join(" and ");
  if (isOpening) return games ? `${games} ${titles.length > 1 ? "open" : "opens"} in` : "Opens in";
  const scope = games && ` for ${games}`;
  return round === null ? `Entries${scope} close in` : [el("bdi", {}, round), `${scope} closes in`];
}

/**
 * @param {Deadline} deadline
 * @param {HTMLElement} face
 */
function describe(deadline, face) {
  const { at, isExtended } = deadline;
  const date = new Date(at);
  const local = date.toLocaleString([], {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return [
    el("span", {}, label(deadline)),
    face,
    el(
      "span",
      { class: "dim" },
      el("time", { datetime: date.toISOString() }, local),
      isExtended && ", with your extension",
    ),
  ];
}

/** Keeps the server's time, its schedule and the reader's extensions, for a page's countdowns. */
export class Clock {
  #status;
  #signal;
  /** @type {import("./deadlines.js").Extension[]} */
  #extensions = [];
  #skew = 0;
  /** @type {((now: number) => void)[]} */
  #listeners = [];

  /**
   * @param {Status} status
   * @param {AbortSignal} signal
   */
  constructor(status, signal) {
    this.#status = status;
    this.#signal = signal;
    if (!status.now || signal.aborted) return;
    this.adopt(status);
    this.#readExtensions();
    const refresh = () => this.#refresh();
    const timers = [setInterval(() => this.#tick(), TICK_MS), setInterval(refresh, REFRESH_MS)];
    signal.addEventListener("abort", () => timers.forEach(clearInterval));
    addEventListener("session", () => this.#readExtensions(), { signal });
    document.addEventListener("visibilitychange", refresh, { signal });
  }

  /**
   * An element that keeps itself up to date, and is hidden while there is no deadline ahead.
   * @param {() => import("./deadlines.js").Named[]} games
   */
  countdown(games) {
    const element = el("p", { class: "countdown", role: "timer", hidden: true });
    const face = el("b");
    let shown = "";
    this.#listen((now) => {
      const next = nextDeadline(games(), this.#status, this.#extensions, now);
      element.hidden = !next;
      if (!next) return;
      if (JSON.stringify(next) !== shown) fill(element, describe(next, face));
      shown = JSON.stringify(next);
      const left = clockFace(next.at - now);
      if (face.textContent !== left) face.textContent = left;
      element.classList.toggle("urgent", next.at - now < URGENT_MS);
    });
    return element;
  }

  /**
   * @param {string} game
   * @param {(isOpen: boolean) => void} onTick is told whether the reader may submit
   */
  watchEntries(game, onTick) {
    this.#listen((now) => onTick(mayEnter(game, this.#status, this.#extensions, now)));
  }

  /** @param {Status} status one that has just come */
  adopt(status) {
    this.#status = status;
    const measured = Date.parse(status.now ?? "") + 500 - Date.now();
    if (Math.abs(measured - this.#skew) > CLOCK_SLACK_MS) this.#skew = measured;
  }

  /** @param {(now: number) => void} listener called now too */
  #listen(listener) {
    this.#listeners.push(listener);
    listener(Date.now() + this.#skew);
  }

  #tick() {
    for (const listener of this.#listeners) listener(Date.now() + this.#skew);
  }

  // While the server is away, the count goes on from what was last known.
  async #readExtensions() {
    const known = { extensions: this.#extensions };
    const account = session() && (await look("account", {}, this.#signal).catch(() => known));
    this.#extensions = account?.extensions ?? [];
    this.#tick();
  }

  #refresh() {
    if (document.hidden) return;
    look("status", { limit: 1 }, this.#signal).then(
      (status) => this.adopt(status),
      () => {},
    );
    this.#readExtensions();
  }
}
