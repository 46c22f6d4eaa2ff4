// The actions that are open to a person, and controls for them beside the picture.

import { el } from "../../viewer/dom.js";

/** More moves than this go into a menu. */
const MOST_BUTTONS = 16;

/**
 * Returns a test of whether the game would take an action now. The server writes equal actions
 * alike.
 * @param {import("./shapes.js").Scene} scene
 * @returns {(action: unknown) => boolean}
 */
export function legalIn({ moves }) {
  const legal = new Set(moves?.map((move) => JSON.stringify(move)));
  /** @param {unknown} action */
  const isListed = (action) => legal.has(JSON.stringify(action));
  return (action) =>
    !moves ||
    isListed(action) ||
    (Array.isArray(action) && action.length === 1 && isListed(action[0]));
}

/**
 * @param {unknown} action
 * @returns {string}
 */
function label(action) {
  if (Array.isArray(action)) return action.map(label).join(", ");
  return typeof action === "object" ? JSON.stringify(action) : String(action);
}

/**
 * JSON, or a list as Lua has it or with no brackets. Anything else is a text.
 * @param {string} typed
 */
function parse(typed) {
  const asList = `[${typed.trim().replace(/^\{(.*)\}$/, "$1")}]`;
  for (const text of [typed, asList, asList.replaceAll("{", "[").replaceAll("}", "]")]) {
    try {
      return JSON.parse(text);
    } catch {
      // The next reading may fit.
    }
  }
  return typed;
}

/**
 * @param {HTMLElement} field
 * @param {() => void} submit
 */
function form(field, submit) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return el("form", { onsubmit }, field, el("button", { type: "submit" }, "Play"));
}

/**
 * @param {import("./shapes.js").Scene} scene in which the person is to act
 * @param {(action: unknown) => void} play given null for no action
 */
export function createChoices({ moves }, play) {
  if (!moves) {
    const field = el("input", {
      "aria-label": "Your action",
      placeholder: "Such as 3, up or {1, 2}",
    });
    return [form(field, () => play(field.value === "" ? null : parse(field.value)))];
  }
  if (moves.length === 0) return [el("button", { onclick: () => play(null) }, "Pass")];
  if (moves.length <= MOST_BUTTONS) {
    return moves.map((move) => el("button", { onclick: () => play(move) }, label(move)));
  }
  const options = moves.map((move) => el("option", {}, label(move)));
  const menu = el("select", { "aria-label": "Your action" }, options);
  return [form(menu, () => play(moves[menu.selectedIndex]))];
}
