// A replay's timeline and buttons.

import { el } from "./dom.js";
import { SPEEDS } from "./playhead.js";

/** @typedef {import("./playhead.js").Playhead} Playhead */
/** @typedef {{step: number, bot: number, label: string, colour?: string}} Mark an error has no colour */

/** Safari refuses more than 100 changes of address in 30 s. */
const ADDRESS_INTERVAL_MS = 400;

/**
 * The first bot's marks are above the line, and any other's below.
 * @param {Playhead} playhead
 * @param {Mark[]} marks
 * @param {string} stepName
 */
export function createTimeline(playhead, marks, stepName) {
  const slider = el("input", {
    type: "range",
    max: playhead.end,
    "aria-label": "Timeline",
    oninput: () => playhead.pause(slider.valueAsNumber),
  });
  const counter = el("span", { class: "counter dim" });
  counter.style.minWidth = `${`${stepName} ${playhead.end} / ${playhead.end}`.length}ch`;
  playhead.watch(() => {
    counter.textContent = `${stepName} ${playhead.step} / ${playhead.end}`;
    slider.valueAsNumber = playhead.step;
    slider.ariaValueText = `${stepName} ${playhead.step} of ${playhead.end}`;
    slider.style.setProperty("--at", String(playhead.step / playhead.end || 0));
  });
  const buttons = marks.map(({ step, bot, label, colour }) => {
    const title = `${label}, ${stepName} ${step}`;
    const onclick = () => playhead.pause(step);
    const side = bot === 0 ? "above" : "below";
    const kind = colour ? `mark ${side}` : `mark ${side} error`;
    const attributes = { class: kind, title, "aria-label": title, tabindex: -1, onclick };
    const button = el("button", attributes, colour ? { above: "▼", below: "△" }[side] : "✕");
    button.style.setProperty("--at", String(step / playhead.end || 0));
    button.style.color = colour ?? "";
    return button;
  });
  return el("div", { class: "timeline" }, el("div", { class: "track" }, slider, buttons), counter);
}

/**
 * @param {Playhead} playhead
 * @param {string} stepName
 */
export function createButtons(playhead, stepName) {
  /** @type {(symbol: string, title: string, steps: number) => HTMLElement} */
  const stepper = (symbol, title, steps) => {
    const onclick = () => playhead.pause(playhead.step + steps);
    return el("button", { title, "aria-label": title, onclick }, symbol);
  };
  const toggle = el("button", { class: "primary toggle", onclick: () => playhead.toggle() });
  const speed = el(
    "select",
    { "aria-label": "Speed", onchange: () => playhead.chooseSpeed(speed.selectedIndex) },
    SPEEDS.map((multiple) => el("option", { value: multiple }, `${multiple}×`)),
  );
  let shown = "";
  playhead.watch(() => {
    const state = `${playhead.isPlaying} ${playhead.speed}`;
    if (state === shown) return; // or an open menu would keep losing its place
    shown = state;
    toggle.textContent = playhead.isPlaying ? "Pause" : "Play";
    speed.value = String(playhead.speed);
  });
  const back = stepper("−1", `Back one ${stepName}`, -1);
  return [toggle, back, stepper("+1", `On one ${stepName}`, 1), speed];
}

/**
 * Keeps the address bar at the playhead, from when that first moves.
 * @param {Playhead} playhead
 * @param {(step: number) => string} linkTo
 * @returns {() => void} which brings it up to date at once
 */
function followInAddress(playhead, linkTo) {
  let written = location.hash;
  let { step, isPlaying } = playhead;
  let timer = 0;
  function write() {
    clearTimeout(timer);
    timer = 0;
    if (location.hash !== written) return; // the visitor has gone on to another page
    history.replaceState(history.state, "", linkTo(playhead.step));
    written = location.hash;
  }
  playhead.addEventListener("change", () => {
    if (isPlaying && !playhead.isPlaying) write();
    else if (playhead.step !== step) timer ||= setTimeout(write, ADDRESS_INTERVAL_MS);
    ({ step, isPlaying } = playhead);
  });
  return write;
}

/**
 * Puts the address of this moment on the clipboard, where that is allowed.
 * @param {Playhead} playhead
 * @param {(step: number) => string} linkTo
 */
export function createLink(playhead, linkTo) {
  const link = el("a", { class: "button moment", "aria-live": "polite" });
  const label = "Link to this moment";
  const updateAddress = followInAddress(playhead, linkTo);
  playhead.watch(() => {
    link.href = linkTo(playhead.step);
    if (link.textContent !== label) link.textContent = label;
  });
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    playhead.pause();
    updateAddress();
    try {
      await navigator.clipboard.writeText(link.href);
      link.textContent = "Link copied";
    } catch {
      link.textContent = "Link in address bar";
    }
  });
  return link;
}
