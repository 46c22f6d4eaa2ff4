// A bot's log, in step with the picture.

import { el, fill } from "./dom.js";

const ENTRIES_SHOWN = 40;

/**
 * @param {string} name
 * @param {[number, string][]} log in the order of its steps, and not empty
 * @param {import("./playhead.js").Playhead} playhead
 * @param {string} stepName
 */
export function createLogbook(name, log, playhead, stepName) {
  const title = `Log of ${name}`;
  const list = el("ol", { tabindex: 0, "aria-label": title });
  /** @param {number} step */
  const countUpTo = (step) => {
    const later = log.findIndex(([written]) => written > step);
    return later < 0 ? log.length : later;
  };
  /** @param {number} index */
  const visit = (index) => log[index] && playhead.pause(log[index][0]);
  const earlier = el(
    "button",
    { onclick: () => visit(countUpTo(playhead.step - 1) - 1) },
    "Earlier",
  );
  const later = el("button", { onclick: () => visit(countUpTo(playhead.step)) }, "Later");

  let shown = "";
  const show = () => {
    const count = countUpTo(playhead.step);
    const state = `${count} ${log[count - 1]?.[0] === playhead.step}`;
    if (state === shown) return;
    shown = state;
    const entries = log.slice(Math.max(0, count - ENTRIES_SHOWN), count).map(([step, text]) => {
      const current = { "aria-current": step === playhead.step && "true" };
      return el("li", current, el("span", {}, step), el("samp", {}, text));
    });
    const nothing = el("li", { class: "dim" }, `Nothing until ${stepName} ${log[0][0]}.`);
    fill(list, count > 0 ? entries : nothing);
    list.scrollTop = list.scrollHeight;
  };
  playhead.watch(show);
  // It cannot scroll until it is on the page.
  new ResizeObserver(() => list.scrollTo(0, list.scrollHeight)).observe(list);
  const header = el("header", {}, el("h3", {}, title), earlier, later);
  return el("section", { class: "panel logbook" }, header, list);
}
