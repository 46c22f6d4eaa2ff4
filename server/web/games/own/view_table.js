// The screen of a game that draws nothing: its view, as tables.

import { el, fill } from "../../viewer/dom.js";

/** Of one table. A view can be far larger than anybody would read. */
const MOST_ROWS = 200;

/** @param {unknown} value */
function isPlain(value) {
  return typeof value !== "object" || value === null;
}

/**
 * @param {unknown} value
 * @returns {Node | string}
 */
function tabulate(value) {
  if (isPlain(value)) return String(value);
  if (Array.isArray(value) && value.every(isPlain)) return value.join(", ");
  const entries = Object.entries(/** @type {object} */ (value));
  const rows = entries.slice(0, MOST_ROWS).map(([key, member]) => {
    const name = Array.isArray(value) ? Number(key) + 1 : key; // as Lua counts
    return el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, tabulate(member)));
  });
  const more = entries.length > MOST_ROWS && el("tr", {}, el("td", { colspan: 2 }, "…"));
  return el("table", {}, el("tbody", {}, rows, more));
}

/**
 * @param {number[]} seats those that are named above it
 * @param {string[]} names
 * @param {string[]} colours
 * @returns {import("../../viewer/film.js").Screen}
 */
export function createViewTable(seats, names, colours) {
  const view = el("div", { class: "view", tabindex: 0 });
  const notice = el("div", { class: "notice" });
  const labels = seats.map((seat) => {
    const label = el("div", {}, el("span", {}, `Seat ${seat + 1}`), el("b", {}, names[seat]));
    label.style.color = colours[seat];
    return label;
  });
  const glass = el("div", { class: "glass" }, view, notice);
  const element = el("div", { class: "screen own" }, el("div", { class: "gauges" }, labels), glass);
  element.style.setProperty("--aspect", "1.4");
  /** @type {unknown} */
  let shown;
  return {
    element,
    colours,
    show({ scene }) {
      if (scene !== shown) fill(view, tabulate(scene.view));
      shown = scene;
    },
    describe: () => "The table has the view.",
    announce: (...content) => fill(notice, content),
    markers: () => [],
  };
}
