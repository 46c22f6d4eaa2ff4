// Labelled controls for filtering results.

import { el } from "../../viewer/dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "filter" }, el("span", {}, label), control);
}

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 */
export function choice(name, options, chosen) {
  const items = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  return el("select", { name }, items);
}
