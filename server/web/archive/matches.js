// The matches operation, from an archive's lists. Those that can be watched come first.

import { contents, matchesOf, matchesOfTies, standingOf } from "./files.js";

/** @typedef {import("./files.js").Listed} Listed */
/** @typedef {{bot?: string, opponent?: string, outcome?: string, voided?: number,
 *   tie?: string}} Filter */

/**
 * A bot's outcome against its opponent, or else against the best of the others.
 * @param {Listed} listed
 * @param {Filter} filter
 */
function outcomeOf({ bots, winner, reason, places }, { bot, opponent }) {
  if (reason === "voided") return null;
  if (!bot) return winner === null ? "draw" : null;
  const counted = places ?? bots.map((_, seat) => (winner === null || seat === winner ? 1 : 2));
  const seat = bots.indexOf(bot);
  const others = opponent ? [counted[bots.indexOf(opponent)]] : counted.toSpliced(seat, 1);
  const [mine, ...theirs] = [counted[seat], ...others].map((place) => place ?? Infinity);
  const best = Math.min(...theirs);
  return mine < best ? "win" : mine > best ? "loss" : "draw";
}

/**
 * A copy is no opponent of its own, so its matches are listed only when it is named. In a deal it
 * has its original's.
 * @param {Filter} filter
 * @returns {AsyncGenerator<Listed>}
 */
async function* search(filter) {
  const { bot, opponent, outcome, voided, tie } = filter;
  const { standings, seats } = (await contents()).board;
  const named = [bot, opponent].flatMap((name) => name || []);
  const copies = standings.filter(({ copy_of }) => copy_of);
  const strangers = copies.filter(({ name }) => !named.includes(name));
  const seated = copies.filter(({ name }) => seats && named.includes(name));
  /** @param {string} name */
  const copyFor = (name) => seated.find(({ copy_of }) => copy_of === name)?.name ?? name;
  /** @param {string} name */
  const originalOf = (name) => seated.find((copy) => copy.name === name)?.copy_of ?? name;
  /** @param {Listed} listed */
  const fits = (listed) =>
    named.every((name) => listed.bots.includes(name)) &&
    (outcome ? outcome === outcomeOf(listed, filter) : voided || listed.reason !== "voided");

  if (tie)
    return yield* (await matchesOfTies()).filter((each) => each.tie === Number(tie)).filter(fits);
  const owners = named.length > 0 ? [await standingOf(originalOf(named[0]))] : standings;
  for (const hasFilm of [true, false]) {
    for (const { name } of owners) {
      // Each match is in the lists of all its bots, and its id starts with one of them.
      yield* (await matchesOf(name))
        .filter(({ has_film }) => has_film === hasFilm)
        .filter(({ match }) => named.length > 0 || match.startsWith(`${name}.`))
        .map((listed) => ({ ...listed, bots: listed.bots.map(copyFor) }))
        .filter((listed) => !strangers.some(({ name }) => listed.bots.includes(name)))
        .filter(fits);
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
