// Stands in for ../api.js in an archive: it answers the pages of results from the folder's files.

import { Refusal } from "../errors.js";
import { contents, findMatch, read, standingOf, unpack } from "./files.js";
import { listMatches } from "./matches.js";

export const IS_ARCHIVE = true;

export const session = () => null;

/** @param {{name: string}} request */
async function bot({ name }) {
  const { board, bots } = await contents();
  const standing = await standingOf(name);
  const { errors, skipped, forfeits } = standing;
  return {
    ...standing,
    game: board.game,
    status: standing.status ?? "active",
    is_ranked: true,
    history: [],
    may_read_source: Boolean(bots[standing.rank - 1].source),
    problems: errors !== undefined && { errors, skipped, forfeits, messages: [] },
  };
}

/** @param {{name: string}} request */
async function source({ name }) {
  const file = (await contents()).bots[(await standingOf(name)).rank - 1].source;
  return { source: await (await read(file ?? "")).text() };
}

/** @param {{match: string}} request */
async function match({ match: id }) {
  const { game, tournament } = (await contents()).board;
  const { result, winner, reason, bots, scores, places } = await findMatch(id);
  const listed = { seed: "unknown", scores, places, winner, bots: bots.map((name) => ({ name })) };
  const counted = { winner, reason, places };
  return { match: { ...(result ?? listed), game, tournament, counted, has_replay: !!result } };
}

/**
 * @param {{match: string}} request
 * @param {AbortSignal} [signal]
 */
async function film({ match: id }, signal) {
  const { title, step_name } = (await contents()).game;
  const { result, films = [], has_film } = await findMatch(id);
  if (!has_film) throw new Refusal("not_filmed", "It has no film.");
  const runs = await Promise.all(films.map((file) => unpack(file, signal)));
  return { ...result, title, step_name, runs };
}

/** @type {Record<string, (request: any, signal?: AbortSignal) => Promise<unknown>>} */
const OPERATIONS = {
  leaderboard: async () => (await contents()).board,
  status: async () => ({ running: [] }),
  tournaments: async () => ({ tournaments: [] }),
  matches: listMatches,
  bot,
  source,
  match,
  film,
};

/**
 * @param {string} op
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 */
export function look(op, request = {}, signal = undefined) {
  return OPERATIONS[op](request, signal);
}

/**
 * @param {string} op
 * @param {object} request
 */
export function act(op, request) {
  return look(op, request);
}
