// Tells a player when the server has gone quiet, and gives up if it stays so.

import { el } from "../viewer/dom.js";

/** A game that stands still hears from the server every second. */
const WARNING_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 20_000;

const WARNINGS = { en: "Waiting for the server", fr: "En attente du serveur" };

export const SILENCE = "the server stopped answering";

/**
 * @param {AbortSignal} signal ends the watch
 * @param {import("./problems.js").Language} language of the warning
 * @param {() => void} giveUp
 * @returns {() => void} to be called whenever the server is heard from
 */
export function watchSilence(signal, language, giveUp) {
  const warning = el("p", { class: "silence", role: "alert", lang: language }, WARNINGS[language]);
  /** @type {number[]} */
  let timers = [];

  function stop() {
    timers.forEach(clearTimeout);
    warning.remove();
  }

  function restart() {
    stop();
    if (signal.aborted) return;
    const warn = () => (document.fullscreenElement ?? document.body).append(warning);
    timers = [setTimeout(warn, WARNING_MILLISECONDS), setTimeout(giveUp, PATIENCE_MILLISECONDS)];
  }

  signal.addEventListener("abort", stop);
  restart();
  return restart;
}
