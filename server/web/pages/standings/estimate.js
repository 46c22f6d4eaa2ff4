// A provisional rank that is not yet sure: its likely range, drawn on the whole field.

import { el } from "../../viewer/dom.js";
import { count } from "./words.js";

/**
 * @typedef {{rank: number, rank_low: number, rank_high: number, matches: number,
 *   entrants: number}} Estimate
 */

const CUT_SHORT = "This rank is an estimate, as the whole field would take too long to play.";

/** An element, and a function that updates it in place so that the range is seen to move. */
export function estimateGauge() {
  const words = el("p", { role: "status" }, "Its first match will give an estimate of its rank.");
  const track = el("div", { class: "track" }, el("i"), el("b"));
  const last = el("span");
  const scale = el(
    "div",
    { class: "scale", "aria-hidden": "true" },
    el("span", {}, 1),
    track,
    last,
  );
  scale.hidden = true;

  /** @param {Estimate | null} estimate */
  function show(estimate) {
    if (!estimate) return;
    const { rank, rank_low, rank_high, matches, entrants } = estimate;
    const range = rank_low < rank_high ? `, and likely from ${rank_low} to ${rank_high}` : "";
    words.replaceChildren(
      el("strong", {}, `About #${rank} of ${entrants}`),
      `${range}, after ${count(matches, "match", "matches")}.`,
    );
    const places = { low: rank_low - 1, rank: rank - 0.5, high: rank_high };
    for (const [name, place] of Object.entries(places)) {
      track.style.setProperty(`--${name}`, `${(100 * place) / entrants}%`);
    }
    last.textContent = `${entrants}`;
    scale.hidden = false;
  }
  return { element: el("div", { class: "estimate" }, words, scale), show };
}

/**
 * For matches that their budget has cut short.
 * @param {Estimate} estimate
 */
export function lastEstimate(estimate) {
  const gauge = estimateGauge();
  gauge.show(estimate);
  return [el("p", {}, CUT_SHORT), gauge.element];
}
