// A bot's rank over time, as a line chart with first place at the top.

import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { likelyRanks } from "./words.js";

/**
 * @typedef {{tournament: number, version: number, place: number, entrants: number,
 *   rank_low: number | null, rank_high: number | null, superseded: boolean}} Ranked
 */

const [WIDTH, HEIGHT] = [420, 210];
const PLOT = { left: 44, right: WIDTH - 20, top: 26, bottom: HEIGHT - 44 };
const MOST_TICKS = 6;
const MOST_DOTS = 40;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string | false | Node[])} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return fill(element, ...children);
}

/**
 * A few evenly spaced whole numbers, including both ends of the range.
 * @param {number} first
 * @param {number} last
 */
function ticks(first, last) {
  const gaps = Math.min(last - first, MOST_TICKS - 1);
  const step = (last - first) / Math.max(gaps, 1);
  return Array.from({ length: gaps + 1 }, (_, index) => Math.round(first + index * step));
}

/** @param {Ranked} ranked */
function describe(ranked) {
  const { tournament, version, place, entrants, rank_low, rank_high } = ranked;
  const luck = rank_low === rank_high ? "" : ` (likely ${likelyRanks(ranked)})`;
  return `Tournament ${tournament}: rank ${place} of ${entrants}${luck}, with version ${version}`;
}

/**
 * @param {string} game
 * @param {Ranked[]} history oldest first, and not empty
 */
export function rankChart(game, history) {
  const { left, right, top, bottom } = PLOT;
  const last = history.length - 1;
  const worst = Math.max(2, ...history.map(({ entrants }) => entrants));
  const x = (/** @type {number} */ index) => left + (right - left) * (last ? index / last : 0.5);
  const y = (/** @type {number} */ rank) => top + ((bottom - top) * (rank - 1)) / (worst - 1);

  const ranks = ticks(1, worst).flatMap((rank) => [
    svg("line", { x1: left, x2: right, y1: y(rank), y2: y(rank) }),
    svg("text", { x: left - 12, y: y(rank) + 4, "text-anchor": "end" }, `${rank}`),
  ]);
  const tournaments = ticks(0, last).map((index) =>
    svg("text", { x: x(index), y: bottom + 20 }, `${history[index].tournament}`),
  );
  const dots = history.flatMap((ranked, index) => {
    const isNewVersion = ranked.version !== history[index - 1]?.version;
    if (history.length > MOST_DOTS && !isNewVersion && index < last) return [];
    const [cx, cy] = [x(index), y(ranked.place)];
    const dot = svg("circle", { cx, cy, r: 4 }, svg("title", {}, describe(ranked)));
    if (!isNewVersion) return [dot];
    return [dot, svg("text", { class: "version", x: cx, y: cy - 10 }, `v${ranked.version}`)];
  });
  const ranges = history.flatMap(({ rank_low, rank_high }, index) => {
    if (!rank_low || !rank_high) return [];
    return [
      svg("line", { class: "luck", x1: x(index), x2: x(index), y1: y(rank_low), y2: y(rank_high) }),
    ];
  });
  const label = `Rank over time. ${describe(history[last])}.`;
  const chart = svg(
    "svg",
    { class: "rank-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ranks,
    tournaments,
    ranges,
    svg("text", { x: (left + right) / 2, y: HEIGHT - 4 }, "tournament"),
    svg("polyline", { points: history.map(({ place }, index) => [x(index), y(place)]).join(" ") }),
    dots,
  );
  const items = history.map((ranked) => {
    const href = address([game, "leaderboard"], { tournament: ranked.tournament });
    return el("li", {}, el("a", { href }, describe(ranked)));
  });
  const list = el("ul", {}, items.reverse());
  return [chart, el("details", { class: "archive" }, el("summary", {}, "As a list"), list)];
}
