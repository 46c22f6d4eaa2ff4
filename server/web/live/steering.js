// Sends a real-time game's input: only when it changes, and one request at a time.

/** @typedef {(string | number)[]} Actions */

/**
 * Requests that overlapped could arrive out of order. So input that comes during a request waits,
 * and only the latest is sent, together with any word that was pressed and released meanwhile.
 * @param {(actions: Actions, step: number) => Promise<void>} send
 * @returns {(actions: Actions, step: number) => Promise<void>}
 */
export function createSteering(send) {
  /** @type {{actions: Actions, step: number}} */
  let latest = { actions: [], step: 0 };
  /**
   * What the server holds, or null if a request failed.
   * @type {Actions | null}
   */
  let sent = [];
  /**
   * The words that are still to be sent, each with the step at which it was pressed.
   * @type {Map<string, number>}
   */
  const pressed = new Map();
  let isBusy = false;

  async function sendChanges() {
    for (;;) {
      const taps = [...pressed.keys()].filter((word) => !latest.actions.includes(word));
      const actions = [...latest.actions, ...taps];
      const step = pressed.size > 0 ? Math.max(...pressed.values()) : latest.step;
      if (sent && pressed.size === 0 && String(actions) === String(sent)) return;
      pressed.clear();
      sent = actions;
      await send(actions, step);
    }
  }

  return async (actions, step) => {
    const held = sent ? latest.actions : [];
    if (!sent || String(actions) !== String(held)) latest = { actions, step };
    for (const word of actions.filter((action) => typeof action === "string")) {
      if (!held.includes(word) && !pressed.has(word)) pressed.set(word, step);
    }
    if (isBusy) return;
    isBusy = true;
    try {
      await sendChanges();
    } catch {
      sent = null; // the next call tries again; if the game is over, its stream says why
    }
    isBusy = false;
  };
}
