// The organiser's button and keys that reveal a knock-out's next tie.

import { act, session } from "../../api.js";
import { takeKey } from "../../viewer/shortcuts.js";
import { button } from "../author/dialogs.js";

/** What a presenter's clicker sends for the next slide. */
const KEYS = ["ArrowRight", "PageDown"];

/** @typedef {{tournament: number | null, shown: number}} Progress */

/**
 * It asks for the tie after those that the organiser has seen, so asking twice skips none.
 * @param {Progress} progress
 */
export function revealNext({ tournament, shown }) {
  return act("reveal", { tournament, ties: shown + 1 });
}

/**
 * A button, and a function to tell it where the knock-out has got to. With null, and for anybody
 * but the organiser, it is hidden and the keys are the browser's.
 * @param {() => Promise<unknown>} refresh
 * @param {AbortSignal} signal
 */
export function revealControl(refresh, signal) {
  /** @type {Progress | null} */
  let progress = null;
  const reveal = () => progress && revealNext(progress).then(refresh);
  const element = button("Reveal the next tie (→)", reveal, "primary reveal");

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (progress && KEYS.includes(event.key) && takeKey(event) && !event.repeat) element.click();
  }

  /** @param {Progress | null} latest */
  function offer(latest) {
    progress = session()?.organiser ? latest : null;
    element.hidden = !progress;
  }

  addEventListener("keydown", onKey, { signal });
  offer(null);
  return { element, offer };
}
