// A match's result in words, with its forfeits and errors.

import { el } from "./dom.js";
import { createPlaces, shortScore } from "./places.js";

/**
 * More than two names would not fit in a heading.
 * @template Name
 * @param {Name[]} names
 * @param {Name | string} [versus]
 * @returns {(Name | string)[]} the parts of a match's title
 */
export function titleOf(names, versus = " v ") {
  if (names.length > 2) return [`A match of ${names.length} bots`];
  return names.flatMap((name, seat) => (seat > 0 ? [versus, name] : [name]));
}

/**
 * Who came first, of more than two.
 * @param {import("./film.js").Match} match
 */
function describeFirst({ bots, places }) {
  const first = bots.filter((_, seat) => places[seat] === 1).map(({ name }) => name);
  if (first.length === 1) return `${first[0]} wins`;
  return `${first.length === 2 ? first.join(" and ") : `${first.length} bots`} share first place`;
}

/** @param {import("./film.js").Match} match */
export function describeResult(match) {
  const { bots, scores: exact, winner } = match;
  if (bots.length > 2) return describeFirst(match);
  const scores = exact.map(shortScore);
  if (bots.length === 1) return `${bots[0].name} scores ${scores[0]}`;
  if (winner === null) return `A draw, ${scores.join(" to ")}`;
  if (bots[1 - winner].forfeit) return `${bots[winner].name} wins by forfeit`;
  const manner = exact[0] === exact[1] ? " on a tie-break" : "";
  return `${bots[winner].name} wins${manner}, ${scores[winner]} to ${scores[1 - winner]}`;
}

/**
 * @param {import("./film.js").Match} match
 * @param {string} stepName
 * @param {import("./places.js").Manner} [manner] of its places
 */
export function createVerdict(match, stepName, manner) {
  /** @type {(kind: string, what: string, message: string) => HTMLElement} */
  const trouble = (kind, what, message) => el("p", { class: kind }, what, el("samp", {}, message));
  const troubles = match.bots.flatMap(({ name, forfeit, errors, first_error, drawings_cut_at }) => [
    forfeit &&
      trouble("forfeit", `${name} forfeited at ${stepName} ${forfeit.step}: `, forfeit.message),
    first_error ? trouble("slip", `${name}, error 1 of ${errors}: `, first_error) : null,
    typeof drawings_cut_at === "number" &&
      el(
        "p",
        { class: "cut" },
        `${name}'s drawings stop at ${stepName} ${drawings_cut_at}, where they reached their limit. Draw less to see more.`,
      ),
  ]);
  const result = el("strong", {}, describeResult(match));
  const seed = el("span", { class: "dim" }, `seed ${match.seed}`);
  const places = match.bots.length > 2 && createPlaces(match, manner);
  return el("div", { class: "panel verdict" }, el("p", {}, result, " ", seed), places, troubles);
}
