// Tells a player when the server has gone quiet, and gives up if it stays so.

import { el } from "../viewer/dom.js";

/** A game that stands still hears from the server every second. */
const WARNING_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 20_000;

export const SILENCE = "the server stopped answering";

/**
 * @param {AbortSignal} signal ends the watch
 * @param {() => void} giveUp
 * @returns {() => void} to be called whenever the server is heard from
 */
export function watchSilence(signal, giveUp) {
  // As a popover it is shown even over a game that fills the screen.
  const warning = el(
    "p",
    { class: "silence", role: "alert", popover: "manual" },
    "Waiting for the server",
  );
  /** @type {number[]} */
  let timers = [];

  function stop() {
    timers.forEach(clearTimeout);
    warning.remove();
  }

  function restart() {
    stop();
    if (signal.aborted) return;
    const warn = () => document.body.appendChild(warning).showPopover();
    timers = [setTimeout(warn, WARNING_MILLISECONDS), setTimeout(giveUp, PATIENCE_MILLISECONDS)];
  }

  signal.addEventListener("abort", stop);
  restart();
  return restart;
}
