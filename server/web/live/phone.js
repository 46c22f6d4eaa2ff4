// What a game may ask of a phone: to be held one way, and to vibrate. Either may be missing.

import { el } from "../viewer/dom.js";

/** @typedef {"landscape" | "portrait"} Orientation */

/**
 * A request that is shown only on a touch screen that is held the other way.
 * @param {Orientation} orientation
 * @param {string} words
 */
export function askToHold(orientation, words) {
  return el("p", { class: `hold-${orientation}` }, words);
}

/**
 * On a touch screen, fills the display with an element and locks its orientation, until the person
 * leaves or the element does. Browsers allow a lock only in full screen, and that only in a gesture.
 * @param {HTMLElement} element the host's frame, which has the way out
 * @param {Orientation} orientation
 */
export async function lockOrientation(element, orientation) {
  /** @type {ScreenOrientation & {lock?: (orientation: Orientation) => Promise<void>}} */
  const display = screen.orientation;
  if (!matchMedia("(pointer: coarse)").matches || !display?.lock || document.fullscreenElement)
    return;
  try {
    await element.requestFullscreen({ navigationUI: "hide" });
    await display.lock(orientation);
  } catch {
    // The request from `askToHold` stands.
  }
}

/** @param {number} milliseconds */
export function vibrate(milliseconds) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(milliseconds);
}
