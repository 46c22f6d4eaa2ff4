// A player's buttons, which are held by key or by finger.

import { el } from "../viewer/dom.js";
import { Keys } from "./keys.js";

/**
 * One of the buttons. `keys` are KeyboardEvent codes, and `place` is an area of the pad.
 * @typedef {{action: string, symbol: string, keys: string[], hint: string,
 *   place: "up" | "left" | "down" | "right" | "fire"}} Control
 */

export class Pad extends Keys {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {Control[]} controls
   * @param {AbortSignal} signal
   */
  constructor(controls, signal) {
    super(controls, signal);
    for (const control of controls) this.#buttons.set(control.action, this.#createButton(control));
    const group = { class: "pad", role: "group", "aria-label": "Controls" };
    this.element = el("div", group, ...this.#buttons.values());
  }

  /** @param {Control} control */
  #createButton({ action, symbol, hint, place }) {
    const button = el(
      "button",
      { tabindex: -1, "aria-label": `${action}: ${hint}` },
      symbol,
      el("small", {}, hint),
    );
    button.style.gridArea = place;
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      this.press(event.pointerId, action);
    };
    button.onlostpointercapture = ({ pointerId }) => this.release(pointerId);
    button.onmousedown = (event) => event.preventDefault(); // if focused, Space would press it
    button.oncontextmenu = (event) => event.preventDefault(); // a long touch opens the menu
    return button;
  }

  /**
   * @protected
   * @param {string} [justPressed]
   */
  changed(justPressed) {
    const { actions } = this;
    for (const [action, button] of this.#buttons) {
      button.classList.toggle("held", actions.includes(action));
    }
    super.changed(justPressed);
  }
}
