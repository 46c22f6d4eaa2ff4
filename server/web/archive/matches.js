// The matches operation, from an archive's lists. Those that can be watched come first.

import { contents, matchesOf, standingOf } from "./files.js";

/** @typedef {import("./files.js").Listed} Listed */
/** @typedef {{bot?: string, opponent?: string, outcome?: string, voided?: number}} Filter */

/**
 * @param {Listed} listed
 * @param {string} [bot]
 */
function outcomeOf({ bots, winner, reason }, bot) {
  if (reason === "voided") return null;
  if (winner === null) return "draw";
  return bots[winner] === bot ? "win" : "loss";
}

/**
 * A copy is no opponent of its own, so its matches are listed only when it is named.
 * @param {Filter} filter
 * @returns {AsyncGenerator<Listed>}
 */
async function* search({ bot, opponent, outcome, voided }) {
  const { standings } = (await contents()).board;
  const named = [bot, opponent].flatMap((name) => name || []);
  const copies = standings.filter(({ name, copy_of }) => copy_of && !named.includes(name));
  /** @param {Listed} listed */
  const fits = (listed) =>
    named.every((name) => listed.bots.includes(name)) &&
    !copies.some(({ name }) => listed.bots.includes(name)) &&
    (outcome ? outcome === outcomeOf(listed, bot) : voided || listed.reason !== "voided");

  const owners = named.length > 0 ? [await standingOf(named[0])] : standings;
  for (const hasFilm of [true, false]) {
    for (const { name, rank } of owners) {
      const list = (await matchesOf(rank)).filter((listed) => listed.has_film === hasFilm);
      // Each match is in the lists of both its bots.
      yield* list.filter((listed) => fits(listed) && (named.length > 0 || listed.bots[0] === name));
    }
  }
}

/** @param {Filter & {cursor?: number, limit: number}} request the cursor counts earlier matches */
export async function listMatches({ cursor = 0, limit, ...filter }) {
  const found = [];
  for await (const listed of search(filter)) if (found.push(listed) > cursor + limit) break;
  const next = cursor + limit;
  return { matches: found.slice(cursor, next), cursor: found.length > next ? next : null };
}
