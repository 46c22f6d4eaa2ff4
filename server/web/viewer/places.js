// A match of more than two seats, as a list of places.

import { el, fill } from "./dom.js";

/**
 * What is known of a match, by seat. One that has not ended has only its bots. A place is null for
 * a bot that does not count.
 * @typedef {object} Lineup
 * @property {{name: string, colour?: string, forfeit?: unknown}[]} bots
 * @property {(number | null)[]} [places]
 * @property {number[]} [scores]
 */

/**
 * @typedef {object} Manner
 * @property {number} [most] of the best that are listed until all are asked for
 * @property {(name: string, seat: number) => boolean} [isMarked] stands out. Its best seat, if it has
 *   several, is always listed
 * @property {(name: string, seat: number) => string | false} [linkOf] the address of a bot's page
 */

const USUAL_MOST = 8;

/**
 * A host's game may score a third.
 * @param {number} score
 */
export function shortScore(score) {
  return Number.isInteger(score) ? score : Number(score.toPrecision(6));
}

/**
 * A place that is shared has "=" before it.
 * @param {Lineup} lineup
 * @param {number} seat
 */
function placeOf({ places }, seat) {
  if (!places) return "";
  const place = places[seat];
  if (place === null) return "–";
  return `${places.indexOf(place) < places.lastIndexOf(place) ? "=" : ""}${place}`;
}

/**
 * @param {Lineup} lineup
 * @param {number} seat
 * @param {Manner} manner
 */
function createRow(lineup, seat, { isMarked, linkOf }) {
  const { name, colour, forfeit } = lineup.bots[seat];
  const href = linkOf?.(name, seat);
  const swatch = el("i");
  swatch.style.background = colour ?? "";
  return el(
    "li",
    { class: isMarked?.(name, seat) && "marked" },
    lineup.places && el("b", {}, placeOf(lineup, seat)),
    colour && swatch,
    el(href ? "a" : "span", { class: "name", href, title: name }, el("bdi", {}, name)),
    Boolean(forfeit) && el("small", {}, "forfeit"),
    lineup.scores && el("span", { class: "total" }, shortScore(lineup.scores[seat])),
  );
}

/**
 * @param {Lineup} lineup
 * @param {Manner} [manner]
 */
export function createPlaces(lineup, manner = {}) {
  const { bots, places } = lineup;
  const { most = USUAL_MOST, isMarked } = manner;
  /** @param {number} seat */
  const rank = (seat) => places?.[seat] ?? bots.length + 1;
  const all = [...bots.keys()].sort((a, b) => rank(a) - rank(b));
  const marked = all.filter((seat) => isMarked?.(bots[seat].name, seat));
  /** @param {number} seat */
  const isKept = (seat) => seat === marked.find((each) => bots[each].name === bots[seat].name);
  const few = all.filter((seat, index) => index < most || isKept(seat));
  const list = el("ol", { "aria-label": places ? "Places" : "Players" });
  const more = el("button", { type: "button" });

  /** @param {boolean} isWhole */
  function show(isWhole) {
    const rows = (isWhole ? all : few).map((seat) => createRow(lineup, seat, manner));
    fill(list, rows);
    fill(more, isWhole ? "Show fewer" : `and ${all.length - few.length} more`);
    more.ariaExpanded = String(isWhole);
  }

  more.addEventListener("click", () => {
    show(more.ariaExpanded !== "true");
    if (more.ariaExpanded === "false") more.scrollIntoView({ block: "nearest" });
  });
  // The button takes as much room as one row.
  const isShort = all.length - few.length < 2;
  show(isShort);
  return el("div", { class: "places" }, list, !isShort && more);
}
