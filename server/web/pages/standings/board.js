// A leaderboard as the API gives it, and the results between its bots.

import { look } from "../../api.js";

/** @typedef {{wins: number, losses: number, draws: number}} Tally */

/**
 * @typedef {Tally & {rank: number, name: string, owner: string, version: number, mean: number,
 *   stddev: number, band: number | null, share: number, rating: number, rating_low: number,
 *   rating_high: number, previous_rank: number | null, benched: boolean, place: number,
 *   rank_low?: number | null, rank_high?: number | null, move?: number | null, points?: number,
 *   points_high?: number,
 *   status?: string, copy_of?: string | null, notes: string[], errors?: number, skipped?: number,
 *   forfeits?: number}} Standing
 */

/**
 * It has `seats` only if it was dealt into tables. Pairs then meet unevenly, and some never.
 * A knock-out's is the board that seeded it, with a `bracket`.
 * @typedef {{game: string, tournament: number | null, finished_at: string, matches: number,
 *   voided: number, order: string, final: boolean, standings: Standing[], notes: string[],
 *   seats?: number, round?: string | null, superseded?: boolean, recounted_at?: string,
 *   bracket?: import("../knockout/ties.js").Tie[], seeded_by?: number,
 *   pairs?: (Tally & {a: string, b: string})[]}} Board
 */

/**
 * The leaderboard of the tournament named in the address, or of the latest one if none is.
 * @param {import("../../routes.js").Visit} visit
 * @param {{pairs?: 1, tournament?: number}} [options]
 * @returns {Promise<Board>}
 */
export function fetchBoard({ game, query, signal }, options = {}) {
  const tournament = query.get("tournament") || null;
  return look("leaderboard", { game: game.name, tournament, ...options }, signal);
}

/**
 * A place that is shared has "=" before it.
 * @param {Standing} standing
 * @param {Standing[]} standings
 */
export function placeOf({ rank, place }, standings) {
  return `${place < rank || standings[rank]?.place === place ? "=" : ""}${place}`;
}

/** @param {Tally} tally */
export function played({ wins, losses, draws }) {
  return wins + losses + draws;
}

/**
 * The fraction of the possible points that was won. A draw counts as half a win.
 * @param {Tally} tally
 */
export function shareOf(tally) {
  return (tally.wins + tally.draws / 2) / played(tally);
}

/**
 * Each bot's results against every other. Rows and columns are in order of rank, and a cell is
 * null if the two never played.
 * @param {Board} board
 * @returns {(Tally | null)[][]}
 */
export function crossTable({ standings, pairs = [] }) {
  const place = new Map(standings.map(({ name }, index) => [name, index]));
  const table = standings.map(() => new Array(standings.length).fill(null));
  for (const { a, b, wins, losses, draws } of pairs.filter(played)) {
    const [first, second] = [place.get(a), place.get(b)];
    if (first === undefined || second === undefined) continue;
    table[first][second] = { wins, losses, draws };
    table[second][first] = { wins: losses, losses: wins, draws };
  }
  return table;
}
