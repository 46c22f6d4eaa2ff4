// What goes wrong, and how the visitor is told of it.

import { localTime } from "./time.js";
import { el } from "./viewer/dom.js";

/** The server's refusal. Its code is "unreachable" if there was no answer. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** As the server gives one. In quotes it is somebody's own text. */
const UTC_TIME = / (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)/g;

const NO_ANSWER = "The server is not answering. It may be restarting, or your connection is down.";

/**
 * Gives what `reading` gives. A browser's own words for a failed request are of no use to people.
 * @template Result
 * @param {Promise<Result>} reading a request, or the reading of its response
 * @param {AbortSignal | null} [signal] the request's
 */
export async function received(reading, signal) {
  try {
    return await reading;
  } catch {
    signal?.throwIfAborted();
    throw new Refusal("unreachable", NO_ANSWER);
  }
}

/** @param {unknown} error */
export function codeOf(error) {
  return error instanceof Refusal ? error.code : null;
}

/**
 * Whether the same request may well succeed in a moment.
 * @param {unknown} error
 */
export function isPassing(error) {
  return ["unreachable", "busy"].includes(codeOf(error) ?? "");
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry] is offered if it may help
 */
export function errorPanel(error, retry) {
  const onclick = () => retry?.();
  return el(
    "div",
    { class: "panel error", role: "alert" },
    el(
      "p",
      {},
      messageOf(error).replace(UTC_TIME, (_, time) => ` ${localTime(time)}`),
    ),
    retry && isPassing(error) && el("button", { type: "button", onclick }, "Try again"),
  );
}
