// A whole page for a real-time game that is played with buttons: lobby, countdown, pad and result.

import { messageOf } from "../errors.js";
import { successiveSignals } from "../signals.js";
import { el, fill } from "../viewer/dom.js";
import { lastStep, momentAt } from "../viewer/film.js";
import { keepInView } from "../viewer/fit.js";
import { describeEnding } from "./ending.js";
import { Pad } from "./pad.js";
import { bindPause } from "./pause.js";
import { offerStart } from "./start_button.js";

/**
 * @typedef {import("./live.js").Live} Live
 * @typedef {import("../viewer/film.js").Screen} Screen
 */

/**
 * Steers, given the actions whose buttons are down, oldest first. It is called whenever they
 * change, and after every scene.
 * @typedef {(held: string[], justPressed?: string) => void} Pilot
 */

/**
 * @typedef {object} Parts
 * @property {import("./pad.js").Control[]} controls
 * @property {import("../viewer/film.js").ReplayModule["createScreen"]} createScreen
 * @property {(live: Live) => Pilot} createPilot
 * @property {(last: import("../viewer/film.js").Moment) => string} [explainEnd] in a one-seat game
 */

const COUNT_MILLISECONDS = 600;

/**
 * @param {import("./host.js").Host} host
 * @param {Parts} parts
 */
export function createPadGame(host, { controls, createScreen, createPilot, explainEnd }) {
  const pad = new Pad(controls, host.signal);
  const pause = host.opponent ? null : el("button", { class: "pause", disabled: true }, "Pause");
  const display = el("div", { class: "screens" });
  const status = el("p", { class: "unseen", role: "status" });
  const nextSignal = successiveSignals(host.signal);
  const startButton = offerStart(start, host.signal);
  /** @param {...import("../viewer/dom.js").Child} content */
  const showLobby = (...content) => fill(display, el("div", { class: "panel lobby" }, content));

  async function start() {
    const shown = nextSignal();
    element.focus({ preventScroll: true });
    showLobby(el("p", { class: "loading" }, "Starting"));
    status.textContent = "Get ready";
    try {
      const live = await host.start();
      const screen = createScreen(live.run, live.names, shown);
      screen.show(momentAt(live.run, 0));
      fill(display, screen.element);
      keepInView(element, shown);
      const ending = await play(live, screen, createPilot(live), { pad, pause, status });
      status.textContent = describeEnding(ending, live, explainEnd?.(momentAt(live.run, Infinity)));
      screen.announce(el("span", {}, status.textContent), startButton("Play again"));
    } catch (error) {
      if (host.signal.aborted) return;
      const message = messageOf(error);
      showLobby(el("p", { role: "alert" }, `No game: ${message}`), startButton("Try again"));
    }
  }

  const invitation = host.opponent ? `You against ${host.opponent}` : "Can you beat the bots?";
  showLobby(el("h2", {}, invitation), startButton("Start"));
  const buttons = el("div", { class: "controls" }, pad.element, pause);
  const element = el("div", { class: "pad-game", tabindex: -1 }, display, buttons, status);
  return element;
}

/**
 * Counts down, and then plays one game to its end.
 * @param {Live} live
 * @param {Screen} screen
 * @param {Pilot} pilot
 * @param {{pad: Pad, pause: HTMLButtonElement | null, status: HTMLElement}} page
 */
async function play(live, screen, pilot, { pad, pause, status }) {
  pad.listener = (justPressed) => pilot(pad.actions, justPressed);
  // The keys stay the game's, or the last presses would scroll the result away.
  live.signal.addEventListener("abort", () => {
    pad.listener = () => {};
  });
  for (const count of [3, 2, 1]) {
    screen.announce(el("span", { class: "count" }, count));
    await new Promise((resolve) => setTimeout(resolve, COUNT_MILLISECONDS));
    live.signal.throwIfAborted();
  }
  screen.announce();
  live.animate((moment) => screen.show(moment));
  const ended = live.begin(() => pilot(pad.actions));
  if (pause) offerPause(live, screen, pause, status);
  const ending = await ended;
  screen.show(momentAt(live.run, lastStep(live.run)));
  return ending;
}

/**
 * @param {Live} live
 * @param {Screen} screen
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} status
 */
function offerPause(live, screen, button, status) {
  button.disabled = false;
  button.onclick = bindPause(live, (isPaused) => {
    button.textContent = isPaused ? "Resume" : "Pause";
    status.textContent = isPaused ? "Paused" : "Playing";
    if (isPaused) screen.announce("Paused", el("small", {}, "Press Resume or Escape to go on"));
    else screen.announce();
  });
  live.signal.addEventListener("abort", () => {
    button.disabled = true;
    button.textContent = "Pause";
  });
}
