// A match's result in words, with its forfeits and errors.

import { el } from "./dom.js";

/**
 * A host's game may score a third.
 * @param {number} score
 */
export function shortScore(score) {
  return Number.isInteger(score) ? score : Number(score.toPrecision(6));
}

/** @param {import("./film.js").Match} match */
export function describeResult({ bots, scores: exact, winner }) {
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
 */
export function createVerdict(match, stepName) {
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
  return el("div", { class: "panel verdict" }, el("p", {}, result, " ", seed), troubles);
}
