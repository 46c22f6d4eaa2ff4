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

/**
 * The numbers of seats that a game allows. Most allow only one number.
 * @param {import("../../routes.js").Game} game
 */
export function seatsChoice({ seats, least_seats: least, most_seats: most }) {
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => String(least + index));
  return choice(
    "seats",
    numbers.map((number) => [number, number]),
    String(seats),
  );
}
