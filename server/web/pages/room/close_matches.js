// Chooses the matches of a tournament that are worth a room's attention.

import { look } from "../../api.js";

/** Who meets whom, by their places among the leaders, in the order of showing. */
export const PAIRINGS = [
  [0, 1],
  [1, 2],
  [0, 2],
  [2, 3],
  [3, 4],
];
const MATCHES_A_PAIR = 3;
const MATCHES_SEARCHED = 100;

/** @typedef {import("../matches/matches.js").Match} Match */

/**
 * Between the two best scores: lower is closer. A match in which nobody scored, or somebody
 * forfeited, is a last resort.
 * @param {Match} match
 */
function margin({ scores, forfeits }) {
  if (forfeits.some(Boolean)) return 3;
  const [first, second] = scores.toSorted((a, b) => b - a);
  const total = Math.abs(first) + Math.abs(second);
  return total ? Math.abs(first - second) / total : 2;
}

/**
 * The closest match of each pair of leaders, then the next closest of each, and so on. In a deal a
 * pair may never have met, and then the better one's other matches will do.
 * @param {import("../standings/board.js").Board} board
 * @param {number} skipped how many pairs go to the back of the queue
 * @param {AbortSignal} signal
 * @returns {Promise<Match[]>}
 */
export async function closeMatches({ game, tournament, standings, seats }, skipped, signal) {
  const leaders = standings.filter(
    ({ copy_of, benched, status = "active" }) => !copy_of && !benched && status !== "disqualified",
  );
  const possible = PAIRINGS.filter(([, second]) => second < leaders.length);
  const pairings = possible.map((_, index) => possible[(index + skipped) % possible.length]);
  /** @type {(bot: string, opponent?: string) => Promise<Match[]>} */
  const search = async (bot, opponent) => {
    const wanted = { game, tournament, bot, opponent, limit: MATCHES_SEARCHED };
    /** @type {{matches: Match[]}} */
    const { matches } = await look("matches", wanted, signal);
    // The name of a bot that a recount has removed must not come back to the wall.
    return matches.filter(({ played, places }) => played && !places?.includes(null));
  };
  const lists = await Promise.all(
    pairings.map(async (places) => {
      const [bot, opponent] = places.map((place) => leaders[place].name);
      const met = await search(bot, opponent);
      const matches = met.length === 0 && seats ? await search(bot) : met;
      return matches.sort((a, b) => margin(a) - margin(b));
    }),
  );
  const turns = Array.from({ length: MATCHES_A_PAIR }, (_, turn) => turn);
  const reel = turns.flatMap((turn) => lists.flatMap((matches) => matches[turn] ?? []));
  // Several pairs may have sat at one table.
  return [...new Map(reel.map((listed) => [listed.match, listed])).values()];
}
