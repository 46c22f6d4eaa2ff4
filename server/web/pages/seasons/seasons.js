// Which games are current, and when that changes.

import { look } from "../../api.js";

/** A game is current until another ends this much later. */
const CURRENT_MS = 30 * 86_400_000;
/** The status does not tell of a new winner, and the list of games is too long for every poll. */
const POLLS_A_LIST = 4;

/** @typedef {import("../../routes.js").Game} Game */
/** @typedef {import("../../routes.js").Offer} Offer */
/** @typedef {import("../standings/progress.js").Status} Status */

/** @param {Game} game */
const endOf = ({ closes_at }) => Date.parse(closes_at ?? "") || 0;

/**
 * The last to end comes first.
 * @param {Game[]} games
 */
export function endedGames(games) {
  return games.filter(({ closed }) => closed).sort((a, b) => endOf(b) - endOf(a));
}

/**
 * Those that are open, and the last few to end.
 * @param {Game[]} games
 */
export function currentGames(games) {
  const [last] = endedGames(games);
  return games.filter((game) => !game.closed || endOf(last) - endOf(game) < CURRENT_MS);
}

/**
 * Gives a function to call at each poll, which gives the games as they now are.
 * @param {Offer} offer
 * @returns {(status: Status, signal: AbortSignal) => Promise<Offer>}
 */
export function watchGames(offer) {
  let latest = offer;
  let seen = "";
  let polls = 0;
  return async ({ games = [], now = "" }, signal) => {
    const dates = JSON.stringify(games.map((game) => [game, (game.opens_at ?? "") > now]));
    if (dates !== seen || ++polls % POLLS_A_LIST === 0) latest = await look("games", {}, signal);
    seen = dates;
    return latest;
  };
}

/**
 * Gives a function to call at each poll, which draws the page again if a game has been added,
 * opened, ended or won.
 * @param {import("../../routes.js").Visit} visit
 * @returns {(status: Status) => Promise<void>}
 */
export function followGames(visit) {
  const watch = watchGames(visit);
  /** @param {Offer} offer */
  const facts = ({ games, upcoming }) =>
    JSON.stringify([upcoming, games.map((g) => [g.name, g.closed, g.winner, g.champion])]);
  return async (status) => {
    if (facts(await watch(status, visit.signal)) !== facts(visit)) visit.redraw();
  };
}
