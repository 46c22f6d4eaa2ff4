// The actions that a player is holding, by key or by anything else that presses and releases.

import { takeKey } from "../viewer/shortcuts.js";

export class Keys {
  /**
   * What each key or finger holds, oldest first.
   * @type {Map<string | number, string>}
   */
  #held = new Map();

  /**
   * Told of each change. Without one, the keys are left to the browser.
   * @type {((justPressed?: string) => void) | null}
   */
  listener = null;

  /**
   * @param {{action: string, keys: string[]}[]} controls whose `keys` are KeyboardEvent codes
   * @param {AbortSignal} signal
   */
  constructor(controls, signal) {
    /** @param {KeyboardEvent} event */
    const onKeyDown = (event) => {
      // A key that repeats is not pressed again, and after the game must not press "Play again".
      if (this.#held.has(event.code)) return event.preventDefault();
      const control = controls.find(({ keys }) => keys.includes(event.code));
      if (control && this.listener && takeKey(event)) this.press(event.code, control.action);
    };
    addEventListener("keydown", onKeyDown, { signal });
    addEventListener("keyup", ({ code }) => this.release(code), { signal });
    addEventListener("blur", () => this.release(...this.#held.keys()), { signal });
  }

  get actions() {
    return [...new Set(this.#held.values())];
  }

  /**
   * @param {string | number} holder
   * @param {string} action
   */
  press(holder, action) {
    this.#held.set(holder, action);
    this.changed(action);
  }

  /** @param {...(string | number)} holders */
  release(...holders) {
    for (const holder of holders) this.#held.delete(holder);
    this.changed();
  }

  /**
   * @protected
   * @param {string} [justPressed]
   */
  changed(justPressed) {
    this.listener?.(justPressed);
  }
}
