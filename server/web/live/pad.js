// A player's buttons, which are held by key or by finger.

import { el } from "../viewer/dom.js";
import { isForBrowser } from "../viewer/shortcuts.js";

/**
 * One of the buttons. `keys` are KeyboardEvent codes, and `place` is an area of the pad.
 * @typedef {{action: string, symbol: string, keys: string[], hint: string,
 *   place: "up" | "left" | "down" | "right" | "fire"}} Control
 */

export class Pad {
  /**
   * What each key or finger holds, oldest first.
   * @type {Map<string | number, string>}
   */
  #held = new Map();
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /**
   * Told of each change. Without one, the keys are left to the browser.
   * @type {((justPressed?: string) => void) | null}
   */
  listener = null;

  /**
   * @param {Control[]} controls
   * @param {AbortSignal} signal
   */
  constructor(controls, signal) {
    for (const control of controls) this.#buttons.set(control.action, this.#createButton(control));
    const group = { class: "pad", role: "group", "aria-label": "Controls" };
    this.element = el("div", group, ...this.#buttons.values());

    /** @param {KeyboardEvent} event */
    const onKeyDown = (event) => {
      // A key still held when the game ends must not press "Play again".
      if (this.#held.has(event.code)) event.preventDefault();
      const control = controls.find(({ keys }) => keys.includes(event.code));
      if (!control || !this.listener || isForBrowser(event)) return;
      event.preventDefault();
      this.#press(event.code, control.action);
    };
    addEventListener("keydown", onKeyDown, { signal });
    addEventListener("keyup", ({ code }) => this.#release(code), { signal });
    addEventListener("blur", () => this.#release(...this.#held.keys()), { signal });
  }

  get actions() {
    return [...new Set(this.#held.values())];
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
      this.#press(event.pointerId, action);
    };
    button.onlostpointercapture = ({ pointerId }) => this.#release(pointerId);
    button.onmousedown = (event) => event.preventDefault(); // if focused, Space would press it
    button.oncontextmenu = (event) => event.preventDefault(); // a long touch opens the menu
    return button;
  }

  /**
   * @param {string | number} holder
   * @param {string} action
   */
  #press(holder, action) {
    this.#held.set(holder, action);
    this.#changed(action);
  }

  /** @param {...(string | number)} holders */
  #release(...holders) {
    for (const holder of holders) this.#held.delete(holder);
    this.#changed();
  }

  /** @param {string} [justPressed] */
  #changed(justPressed) {
    const { actions } = this;
    for (const [action, button] of this.#buttons) {
      button.classList.toggle("held", actions.includes(action));
    }
    this.listener?.(justPressed);
  }
}
