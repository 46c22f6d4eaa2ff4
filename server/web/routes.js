// The site's addresses. They are all in the fragment, so the server needs to know none of them.

/**
 * One of the server's games, as the games operation gives it. `pages` is its folder in games/.
 * @typedef {{name: string, pages: string, title: string, seats: number, step_name: string, games: number,
 *   summary: string, starter: string | null, house_bots: string[], rules: Record<string, unknown>,
 *   limits: Record<string, number>, least_seats: number, most_seats: number}} Game
 */

/**
 * @typedef {object} Route
 * @property {Game[]} games those that the contest plays
 * @property {Game[]} arcade those that a person can play, which include the contest's
 * @property {Game} game the one in the address, or else the contest's first
 * @property {string} subject what the address has after the page's name
 * @property {URLSearchParams} query
 */

/** @typedef {Route & import("./navigation.js").Stay} Visit */

/**
 * A page is a module in pages/ with this as `render`. It is shown once the promise resolves.
 * @typedef {(visit: Visit) => Promise<{title: string, content: Node}>} Page
 */

/** Each is at #/GAME/PAGE/SUBJECT. The first is also at #/GAME. */
const GAME_PAGES = ["leaderboard", "matrix", "matches", "bot", "match", "play", "write"];

/** The same, for a game that the contest does not play. */
const ARCADE_GAME_PAGES = ["play"];

/** Each is at #/PAGE/SUBJECT. */
const OTHER_PAGES = ["arcade", "docs", "account", "join", "organiser", "screen"];

/** The pages in each folder of pages/. */
const AREAS = {
  author: ["account", "join"],
  manual: ["docs"],
  matches: ["match", "matches"],
  organiser: ["organiser"],
  play: ["arcade", "play"],
  room: ["screen"],
  standings: ["bot", "front", "leaderboard", "matrix"],
  write: ["write"],
};

/** @param {string} page */
export function areaOf(page) {
  return Object.entries(AREAS).find(([, pages]) => pages.includes(page))?.[0];
}

/**
 * @param {string[]} parts
 * @param {Record<string, string | number | boolean | null | undefined>} [query]
 */
export function address(parts, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#/${parts.map(encodeURIComponent).join("/")}${given.length ? `?${search}` : ""}`;
}

/**
 * The present address, with changes to its query. A null removes a parameter.
 * @param {Record<string, string | number | null>} changes
 */
export function hereWith(changes) {
  const { parts, query } = split(location.hash);
  return address(parts, { ...Object.fromEntries(query), ...changes });
}

/** @param {Pick<Visit, "game" | "games">} visit */
export function isInContest({ game, games }) {
  return games.some(({ name }) => name === game.name);
}

/**
 * Whether the server would take two texts for one name, as far as a browser can tell.
 * @param {string} a
 * @param {string} b
 */
export function isSameName(a, b) {
  /** @param {string} name */
  const fold = (name) => name.normalize("NFKC").toUpperCase().toLowerCase();
  return fold(a) === fold(b);
}

/** @param {string} part of an address. One that is badly encoded is taken as it stands */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} hash */
function split(hash) {
  const [path, search] = hash.replace(/^#\/?/, "").split("?");
  return { parts: path.split("/").filter(Boolean).map(decode), query: new URLSearchParams(search) };
}

/**
 * @param {string} hash
 * @param {Pick<Visit, "games" | "arcade">} offered
 * @returns {{page: string | null} & Route} with a null page if there is none
 */
export function parse(hash, { games, arcade }) {
  const { parts, query } = split(hash);
  const game = [...games, ...arcade].find(({ name }) => name === parts[0]);
  const gamePages = game && (isInContest({ game, games }) ? GAME_PAGES : ARCADE_GAME_PAGES);
  const [name = gamePages?.[0] ?? "front", subject = ""] = game ? parts.slice(1) : parts;
  const isKnown = parts.length === 0 || (gamePages ?? OTHER_PAGES).includes(name);
  return { page: isKnown ? name : null, games, arcade, game: game ?? games[0], subject, query };
}
