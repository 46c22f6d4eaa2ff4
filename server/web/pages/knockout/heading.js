// A knock-out and its ties, in words.

import { el } from "../../viewer/dom.js";
import { titleOf } from "../../viewer/verdict.js";
import { tournamentName } from "../standings/words.js";
import { bracketAddress, DECIDERS, stageOf } from "./ties.js";

const MOST_NAMES = 3;

/** @typedef {import("./ties.js").Tie} Tie */
/** @typedef {import("../standings/board.js").Board} Board */

/** @param {string | null} name */
const bot = (name) => el("bdi", {}, name);

/**
 * A local tournament and its knock-out have one number.
 * @param {Board} board
 */
export function knockoutName(board) {
  return board.seeded_by ? tournamentName({ ...board, kind: "knockout" }) : "Knock-out";
}

/** @param {Tie} tie whose bots are known */
export function describeMeeting(tie) {
  const { bots } = tie;
  return [
    `${stageOf(tie)}: `,
    ...(bots.length > 2 ? [`${bots.length} bots`] : titleOf(bots.map(bot))),
  ];
}

/** @param {Tie} tie that has been revealed */
export function describeOutcome(tie) {
  const { bots, wins, winner, through, decided_by } = tie;
  const decider = DECIDERS.get(decided_by ?? "");
  const how = decider ? ` by ${decider}` : "";
  if (bots.length === 2 && through.length < 2) {
    const [won, lost] = bots[0] === winner ? [0, 1] : [1, 0];
    return [bot(winner), " beats ", bot(bots[lost]), `, ${wins?.[won]}–${wins?.[lost]}${how}`];
  }
  if (through.length < 2) return [bot(winner), ` wins${how}`];
  if (through.length > MOST_NAMES)
    return [bot(winner), ` and ${through.length - 1} more go on${how}`];
  const joint = (/** @type {number} */ index) => (index === through.length - 1 ? " and " : ", ");
  return [
    ...through.flatMap((name, index) => [index > 0 && joint(index), bot(name)]),
    ` go on${how}`,
  ];
}

/**
 * What has just happened, or who the champion is.
 * @param {Tie[]} ties
 * @param {number} shown
 */
export function headline(ties, shown) {
  const last = ties[shown - 1];
  if (shown === ties.length)
    return el("p", { class: "headline champion" }, el("small", {}, "Champion"), bot(last.winner));
  if (!last) return el("p", { class: "headline" }, "The draw");
  return el("p", { class: "headline" }, describeOutcome(last));
}

/**
 * For a list of its matches.
 * @param {Board} board
 * @param {Tie} [tie]
 */
export function knockoutHeading(board, tie) {
  const link = el("a", { href: bracketAddress(board) }, knockoutName(board));
  const outcome = tie && [` · ${stageOf(tie)}: `, ...describeOutcome(tie), "."];
  return el("div", { class: "tournament" }, el("p", {}, el("strong", {}, link), outcome));
}
