// A bot's faults, each with a button that goes to its line in the editor.

import { el } from "../../viewer/dom.js";

/** @typedef {import("./editor.js").Editor} Editor */

/**
 * Lua's messages start "NAME.lua:LINE:".
 * @param {string} message
 */
export function lineOf(message) {
  const found = /\.lua:(\d+):/.exec(message);
  return found ? Number(found[1]) : null;
}

/**
 * @param {Editor} editor
 * @param {string} heading
 * @param {string} message
 * @param {HTMLElement} [link]
 */
export function faultPanel(editor, heading, message, link = undefined) {
  const line = lineOf(message);
  const toLine = () => line !== null && editor.pointAt(line, true);
  return el(
    "div",
    { class: "panel error fault", role: "alert" },
    el("h3", {}, heading),
    el("pre", {}, message),
    line !== null && el("button", { type: "button", onclick: toLine }, `Go to line ${line}`),
    link,
  );
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
