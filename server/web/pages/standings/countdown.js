// Counts down to the reader's next deadline, by the server's clock.

import { look, session } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";

const REFRESH_MS = 15_000;
const TICK_MS = 250;
const URGENT_MS = 10 * 60_000;
/** The server tells the time in whole seconds, so a smaller difference may be none at all. */
const CLOCK_SLACK_MS = 1500;

/** @typedef {import("./progress.js").Status} Status */
/** @typedef {{round: string | null, ends_at: string}} Extension a null round is the close */
/** @typedef {{round: string | null, at: number, isExtended: boolean}} Deadline */

/**
 * @param {Status} status
 * @param {Extension[]} extensions the reader's
 * @param {number} now
 * @returns {Deadline | undefined}
 */
function nextDeadline({ rounds = [], closes_at }, extensions, now) {
  const common = [...rounds, ...(closes_at ? [{ name: null, deadline: closes_at }] : [])];
  const own = common.map(({ name, deadline }) => {
    const extended = Date.parse(extensions.find(({ round }) => round === name)?.ends_at ?? "");
    const isExtended = extended > Date.parse(deadline);
    return { round: name, at: isExtended ? extended : Date.parse(deadline), isExtended };
  });
  return own.filter(({ at }) => at > now).sort((a, b) => a.at - b.at)[0];
}

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const days = Math.floor(seconds / 86400);
  const parts = [(seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60];
  const time = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  return days ? `${days} ${days === 1 ? "day" : "days"} ${time}` : time;
}

/**
 * @param {Deadline} deadline
 * @param {HTMLElement} face
 */
function describe({ round, at, isExtended }, face) {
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
    el("span", {}, round === null ? "Entries close in" : [el("bdi", {}, round), " closes in"]),
    face,
    el(
      "span",
      { class: "dim" },
      el("time", { datetime: date.toISOString() }, local),
      isExtended && ", with your extension",
    ),
  ];
}

/**
 * An element that keeps itself up to date, and is hidden while there is no deadline ahead.
 * @param {Status} first
 * @param {AbortSignal} signal
 * @param {(isOpen: boolean) => void} [onTick] is told whether the reader may submit
 */
export function countdown(first, signal, onTick) {
  const element = el("p", { class: "countdown", role: "timer", hidden: true });
  if (!first.now || signal.aborted) return element;
  const face = el("b");
  let status = first;
  /** @type {Extension[]} */
  let extensions = [];
  let skew = 0;
  let shown = "";

  /** @param {Status} latest */
  function adopt(latest) {
    status = latest;
    const measured = Date.parse(latest.now ?? "") + 500 - Date.now();
    if (Math.abs(measured - skew) > CLOCK_SLACK_MS) skew = measured;
  }

  function tick() {
    const now = Date.now() + skew;
    const next = nextDeadline(status, extensions, now);
    onTick?.(!status.closed || extensions.some(({ ends_at }) => Date.parse(ends_at) > now));
    element.hidden = !next;
    if (!next) return;
    if (JSON.stringify(next) !== shown) fill(element, describe(next, face));
    shown = JSON.stringify(next);
    const left = clockFace(next.at - now);
    if (face.textContent !== left) face.textContent = left;
    element.classList.toggle("urgent", next.at - now < URGENT_MS);
  }

  // While the server is away, the count goes on from what was last known.
  async function readExtensions() {
    const account = session() && (await look("account", {}, signal).catch(() => ({ extensions })));
    extensions = account?.extensions ?? [];
    tick();
  }

  function refresh() {
    if (document.hidden) return;
    look("status", { limit: 1 }, signal).then(adopt, () => {});
    readExtensions();
  }

  adopt(first);
  readExtensions();
  const timers = [setInterval(tick, TICK_MS), setInterval(refresh, REFRESH_MS)];
  signal.addEventListener("abort", () => timers.forEach(clearInterval));
  addEventListener("session", readExtensions, { signal });
  document.addEventListener("visibilitychange", refresh, { signal });
  return element;
}
