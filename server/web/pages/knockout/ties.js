// A knock-out's ties as the API gives them, and how many of them have been revealed.

import { IS_ARCHIVE, look } from "../../api.js";
import { address } from "../../routes.js";

const KNOCKOUTS_SEARCHED = 10;

/**
 * The first four lists have an item for each place. `from` is the tie that a place comes from.
 * @typedef {{bots: (string | null)[], seeds: (number | null)[], from: (number | null)[],
 *   wins: number[] | null, tie: number, stage: string, going_on: number, winner: string | null,
 *   through: string[], decided_by: string | null, deciding: string | null}} Tie
 */

/** @typedef {import("../standings/board.js").Board} Board */
/** @typedef {import("../standings/tournaments.js").Tournament} Tournament */

/** How a tie was decided, if not by its series. */
export const DECIDERS = new Map([
  ["sudden_death", "sudden death"],
  ["seed", "seeding"],
]);

/**
 * Whether its board may be read, which for a knock-out may have only the draw.
 * @param {Tournament} listed
 */
export function isOnShow({ state, hidden, ties_shown }) {
  return state === "finished" && (!hidden || ties_shown !== null);
}

/**
 * The latest few that are on show, newest first.
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function listKnockouts(game, signal) {
  const wanted = { game, kind: "knockout", limit: KNOCKOUTS_SEARCHED };
  /** @type {{tournaments: Tournament[]}} */
  const { tournaments } = await look("tournaments", wanted, signal);
  return tournaments.filter(isOnShow);
}

/**
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function latestKnockout(game, signal) {
  return (await listKnockouts(game, signal)).find(({ superseded }) => !superseded);
}

/**
 * Whether a board's number stands for its bracket alone. An archive's has the round robin too.
 * @param {Board} board
 */
export function isKnockout({ bracket }) {
  return Boolean(bracket) && !IS_ARCHIVE;
}

/** @param {{game: string, tournament: number | null}} knockout */
export function bracketAddress({ game, tournament }) {
  return address([game, "bracket"], { tournament });
}

/**
 * They are revealed in order, so this is also the number of the last.
 * @param {Tie[]} ties
 */
export function countRevealed(ties) {
  return ties.filter(({ winner }) => winner !== null).length;
}

/**
 * The ties as they were when only so many had been revealed.
 * @param {Tie[]} ties
 * @param {number} shown
 * @returns {Tie[]}
 */
export function veil(ties, shown) {
  return ties.map((tie) => {
    if (tie.tie <= shown) return tie;
    /** @type {<Item>(item: Item, place: number) => Item | null} */
    const ifKnown = (item, place) => ((tie.from[place] ?? 0) > shown ? null : item);
    const result = { wins: null, winner: null, through: [], decided_by: null, deciding: null };
    return { ...tie, ...result, bots: tie.bots.map(ifKnown), seeds: tie.seeds.map(ifKnown) };
  });
}

/** @param {Tie} tie */
export function stageOf({ stage }) {
  return stage[0].toUpperCase() + stage.slice(1);
}
