// The button that starts a game, or the next one, and its key.

import { el } from "../viewer/dom.js";
import { takeKey } from "../viewer/shortcuts.js";

/**
 * Gives a function that makes start buttons. Enter presses the latest, while that is on the page,
 * wherever the game's last keys have left the focus.
 * @param {() => void} start
 * @param {AbortSignal} signal
 * @returns {(label: string) => HTMLElement}
 */
export function offerStart(start, signal) {
  /** @type {HTMLElement | undefined} */
  let button;
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key === "Enter" && !event.repeat && button?.isConnected && takeKey(event)) start();
  };
  addEventListener("keydown", onKeyDown, { signal });
  return (label) => {
    button = el("button", { class: "primary start", onclick: start }, label);
    return button;
  };
}
