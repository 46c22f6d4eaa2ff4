// A bot's whole log, in step with the picture.

import { el } from "./dom.js";

/** The browser lays out only the parts that are in view, so a log of megabytes stays quick. */
const ENTRIES_A_PART = 100;
const FRAMES_TO_SETTLE = 6;

/** An error is followed by its traceback. */
const TRACEBACK = /^\t.*:\d+: in (?:function|the) /m;

/**
 * @param {[number, string][]} log
 * @returns {number[]} the steps in which the bot raised an error
 */
export function stepsWithErrors(log) {
  return log.filter(([, text]) => TRACEBACK.test(text)).map(([step]) => step);
}

/**
 * @param {string} name
 * @param {[number, string][]} log in the order of its steps, and not empty
 * @param {import("./playhead.js").Playhead} playhead
 */
export function createLogbook(name, log, playhead) {
  const title = `Log of ${name}`;
  const entries = log.map(([step, text]) =>
    el(
      "li",
      { class: TRACEBACK.test(text) && "error" },
      el("button", { tabindex: -1, onclick: () => playhead.pause(step) }, step),
      el("samp", {}, text),
    ),
  );
  const list = el("div", { class: "entries", role: "group", tabindex: 0, "aria-label": title });
  for (let at = 0; at < entries.length; at += ENTRIES_A_PART) {
    list.append(el("ol", {}, entries.slice(at, at + ENTRIES_A_PART)));
  }
  /** @param {number} step */
  const latestAt = (step) => log.findLastIndex(([written]) => written <= step);
  /** @param {number} index */
  const visit = (index) => log[index] && playhead.pause(log[index][0]);
  const earlier = el("button", { onclick: () => visit(latestAt(playhead.step - 1)) }, "Earlier");
  const later = el("button", { onclick: () => visit(latestAt(playhead.step) + 1) }, "Later");

  /** @type {HTMLElement | undefined} */
  let current;
  let request = 0;
  /** A part's height is a guess until it has been in view, so one scroll may fall short. */
  function reveal() {
    cancelAnimationFrame(request);
    let frames = FRAMES_TO_SETTLE;
    const scroll = () => {
      const [box, entry] = [list, current ?? entries[0]].map((part) =>
        part.getBoundingClientRect(),
      );
      if (entry.top < box.top || entry.bottom > box.bottom)
        list.scrollTop += entry.top - box.top - box.height / 3;
      if (--frames > 0) request = requestAnimationFrame(scroll);
    };
    scroll();
  }
  playhead.watch(() => {
    const latest = entries[latestAt(playhead.step)];
    if (latest === current) return;
    current?.removeAttribute("aria-current");
    current = latest;
    current?.setAttribute("aria-current", "true");
    // It stays still for somebody who is reading it while the replay plays.
    if (!playhead.isPlaying || !matchMedia("(hover)").matches || !list.matches(":hover")) reveal();
  });
  new ResizeObserver(reveal).observe(list); // it cannot scroll until it is on the page
  const header = el("header", {}, el("h3", {}, title), earlier, later);
  return el("section", { class: "panel logbook" }, header, list);
}
