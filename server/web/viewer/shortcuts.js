// A replay's keys, and the legend that shows them.

import { el } from "./dom.js";
import { SPEEDS } from "./playhead.js";

/**
 * `keys` has what to do for each KeyboardEvent key, in lower case.
 * @typedef {{caps: string[], does: string, keys: Record<string, () => void>}} Shortcut
 */

const LEAP_SECONDS = 5;

/**
 * @param {import("./playhead.js").Playhead} playhead
 * @param {number[]} marked steps, in order
 * @returns {Shortcut[]}
 */
export function playheadShortcuts(playhead, marked) {
  const leap = Math.round(LEAP_SECONDS / playhead.stepSeconds);
  /** @param {number} steps */
  const stepBy = (steps) => () => playhead.pause(playhead.step + steps);
  /** @param {number} steps */
  const leapBy = (steps) => () => playhead.seek(playhead.step + steps);
  /** @param {number} notches */
  const hasten = (notches) => () => playhead.chooseSpeed(SPEEDS.indexOf(playhead.speed) + notches);
  const previous = () => playhead.pause(marked.filter((step) => step < playhead.step).pop() ?? 0);
  const next = () => playhead.pause(marked.find((step) => step > playhead.step) ?? playhead.end);
  return [
    { caps: ["Space"], does: "play", keys: { " ": () => playhead.toggle() } },
    { caps: ["←", "→"], does: "step", keys: { arrowleft: stepBy(-1), arrowright: stepBy(1) } },
    { caps: ["J", "L"], does: `${LEAP_SECONDS} s`, keys: { j: leapBy(-leap), l: leapBy(leap) } },
    { caps: ["P", "N"], does: "previous, next mark", keys: { p: previous, n: next } },
    {
      caps: ["Home", "End"],
      does: "start, end",
      keys: { home: () => playhead.seek(0), end: () => playhead.pause(playhead.end) },
    },
    { caps: ["−", "+"], does: "speed", keys: { "-": hasten(-1), "+": hasten(1), "=": hasten(1) } },
  ];
}

/** Whether the focus was last moved with Tab, and not by a click or a tap. */
let hasTabbed = false;

/** @param {Event} event */
function noteMeans(event) {
  if (!(event instanceof KeyboardEvent)) hasTabbed = false;
  else if (event.key === "Tab") hasTabbed = true;
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteMeans, { capture: true });

/**
 * Takes a key for a replay or a game, unless it is meant for the browser or for the control that
 * has the focus. A control that was only clicked has no claim on Space or the arrows.
 * @param {KeyboardEvent} event
 * @returns {boolean} whether it was taken
 */
export function takeKey(event) {
  const { target, key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || defaultPrevented) return false;
  const owners = [
    "dialog *, textarea, [contenteditable], input:not([type=range], [type=checkbox])",
    key === "Enter" && "button, summary, a",
    hasTabbed ? "select" : "select:not(.viewer *, .live *)",
    hasTabbed && key === " " && "button, summary, [type=checkbox]",
  ];
  if (target instanceof HTMLElement) {
    if (target.matches(owners.filter(Boolean).join())) return false;
    // Some browsers would work the control even so.
    if (!hasTabbed && target.matches("button, summary, select, [type=checkbox]")) target.blur();
  }
  event.preventDefault();
  return true;
}

/**
 * The keys work anywhere on the page, for as long as the legend that this returns is on it.
 * @param {Shortcut[]} shortcuts
 * @param {AbortSignal} [signal]
 */
export function bindShortcuts(shortcuts, signal) {
  const legend = createLegend(shortcuts);
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = actions.get(event.key?.toLowerCase()); // autofill sends events with no key
    if (action && legend.isConnected && takeKey(event)) action();
  };
  addEventListener("keydown", onKey, { signal });
  return legend;
}

/** @param {{caps: string[], does: string}[]} entries */
function createLegend(entries) {
  const items = entries.map(({ caps, does }) =>
    el("li", {}, ...caps.map((cap) => el("kbd", {}, cap)), does),
  );
  return el("ul", { class: "keys dim", "aria-label": "Keys" }, items);
}
