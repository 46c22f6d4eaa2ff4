// Reads an archive's files, which server/archive/writer.c wrote.

import { received } from "../errors.js";
import { isSameName } from "../routes.js";

/**
 * @typedef {object} Contents
 * @property {string} title
 * @property {import("../routes.js").Game} game
 * @property {import("../pages/standings/board.js").Board} board
 * @property {{matches: string, source?: string}[]} bots their files, in order of rank
 * @property {string} [ties] the file of a knock-out's matches
 * @property {string[]} films the files of the runs that can be watched
 */

/**
 * Only a match that has a replay has the last three.
 * @typedef {import("../pages/matches/matches.js").Match & {tie?: number,
 *   result?: import("../viewer/film.js").Match, films?: string[],
 *   replay?: {file: string, offset: number, size: number}}} Listed
 */

/** @type {Promise<Contents> | undefined} */
let fetched;

/**
 * @param {string} file
 * @param {RequestInit} [request]
 */
export async function read(file, request = {}) {
  const response = await received(fetch(file, request), request.signal);
  if (response.ok) return response;
  throw new Error(`${file} is missing (${response.status}). The results may be newer: reload.`);
}

/**
 * @param {string} file of compressed JSON
 * @param {AbortSignal} [signal]
 */
export async function unpack(file, signal) {
  const { body } = await read(file, { signal });
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Every other file is named after its content, so only this one can be out of date. */
export function contents() {
  fetched ??= read("koth/contents.json", { cache: "no-cache" }).then((reply) => reply.json());
  return fetched;
}

/** @type {Map<string, Listed[]>} */
const lists = new Map();

/**
 * @param {string} file
 * @returns {Promise<Listed[]>}
 */
async function readList(file) {
  const known = lists.get(file);
  if (known) return known;
  /** @type {Listed[]} */
  const list = await unpack(file);
  const filmed = new Set((await contents()).films);
  for (const listed of list) listed.has_film = listed.films?.every((f) => filmed.has(f)) ?? false;
  lists.set(file, list);
  return list;
}

/** @param {string} name of a bot, whose matches in a knock-out are not among these */
export async function matchesOf(name) {
  const { rank } = await standingOf(name);
  return readList((await contents()).bots[rank - 1].matches);
}

export async function matchesOfTies() {
  const { ties } = await contents();
  return ties ? readList(ties) : [];
}

/** @param {string} name */
export async function standingOf(name) {
  const standing = (await contents()).board.standings.find((each) => isSameName(each.name, name));
  if (!standing) throw new Error(`${name} took no part in this tournament.`);
  return standing;
}

/** @param {string} id which starts with a bot's name and a dot, unless it is a tie's */
export async function findMatch(id) {
  const list = await (id.includes(".") ? matchesOf(id.split(".")[0]) : matchesOfTies());
  const listed = list.find(({ match }) => match === id);
  if (!listed) throw new Error(`There is no match ${id}.`);
  return listed;
}
