// Makes room for a picture: in the window, or on the whole screen.

import { el } from "./dom.js";

/**
 * Scrolls as little as shows all of an element, now and whenever a phone is turned.
 * @param {HTMLElement} element which must be on the page by the next frame
 * @param {AbortSignal} [signal]
 */
export function keepInView(element, signal) {
  const reveal = () => requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  matchMedia("(orientation: portrait)").addEventListener("change", reveal, { signal });
  reveal();
}

/**
 * A button that puts an element on the whole screen, and back. Null if the browser cannot.
 * @param {() => Element} target
 */
export function fullScreenButton(target) {
  if (!document.fullscreenEnabled) return null;
  const toggle = () =>
    document.fullscreenElement === target()
      ? document.exitFullscreen()
      : target().requestFullscreen();
  const onclick = () => toggle().catch(() => {}); // the page stays as it is
  return el("button", {
    type: "button",
    class: "full-screen",
    title: "Full screen",
    "aria-label": "Full screen",
    onclick,
  });
}
