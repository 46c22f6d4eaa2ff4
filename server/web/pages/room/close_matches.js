// Chooses the matches of a tournament that are worth a room's attention.

import { look } from "../../api.js";

/** Who meets whom, by their places among the leaders, in the order of showing. */
const PAIRINGS = [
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
 * Lower is closer. A match in which nobody scored, or somebody forfeited, is a last resort.
 * @param {Match} match
 */
function margin({ scores: [first, second], forfeits }) {
  if (forfeits.some(Boolean)) return 3;
  const total = Math.abs(first) + Math.abs(second);
  return total ? Math.abs(first - second) / total : 2;
}

/**
 * The closest match of each pair of leaders, then the next closest of each, and so on.
 * @param {import("../standings/board.js").Board} board
 * @param {AbortSignal} signal
 * @returns {Promise<Match[]>}
 */
export async function closeMatches({ game, tournament, standings }, signal) {
  const leaders = standings.filter(
    ({ copy_of, benched, status = "active" }) => !copy_of && !benched && status !== "disqualified",
  );
  const pairings = PAIRINGS.filter(([, second]) => second < leaders.length);
  const lists = await Promise.all(
    pairings.map(async (places) => {
      const [bot, opponent] = places.map((place) => leaders[place].name);
      const wanted = { game, tournament, bot, opponent, limit: MATCHES_SEARCHED };
      /** @type {{matches: Match[]}} */
      const { matches } = await look("matches", wanted, signal);
      return matches.filter(({ played }) => played).sort((a, b) => margin(a) - margin(b));
    }),
  );
  const turns = Array.from({ length: MATCHES_A_PAIR }, (_, turn) => turn);
  return turns.flatMap((turn) => lists.flatMap((matches) => matches[turn] ?? []));
}
