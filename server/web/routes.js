// The site's addresses. They are all in the fragment, so the server needs to know none of them.

/**
 * One of the server's games, as the games operation gives it. `pages` is its folder in games/, which
 * the seasons of a game share.
 * @typedef {{name: string, pages: string, title: string, seats: number, step_name: string, games: number,
 *   summary: string, starter: string | null, house_bots: string[], rules: Record<string, unknown>,
 *   limits: Record<string, number>, least_seats: number, most_seats: number,
 *   closes_at: string | null, closed: boolean, winner: Winner | null, champion: Winner | null}} Game
 */

/** @typedef {{name: string, owner: string, tournament: number}} Winner */
/** @typedef {{name: string, title: string, opens_at: string}} Upcoming */

/**
 * @typedef {object} Offer
 * @property {Game[]} games the contest's that have opened, with the ended last. There may be none
 * @property {Game[]} arcade those that a person can play, which include the contest's open ones
 * @property {Upcoming[]} upcoming
 */

/**
 * @typedef {object} Route
 * @property {Game} game the one in the address. Only a game's pages have one
 * @property {string} subject what the address has after the page's name
 * @property {URLSearchParams} query
 */

/** @typedef {Offer & Route & import("./navigation.js").Stay} Visit */

/**
 * A page is a module in pages/ with this as `render`. It is shown once the promise resolves.
 * @typedef {(visit: Visit) => Promise<{title: string, content: Node}>} Page
 */

/** Each is at #/GAME/PAGE/SUBJECT. The first is also at #/GAME. */
const GAME_PAGES = ["leaderboard", "matrix", "matches", "bracket", "bot", "match"];

/** A game has these too, unless it has ended and the host has taken it away. */
const PLAYING_PAGES = ["play", "write"];

/** The same, for a game that the contest does not play. */
const ARCADE_GAME_PAGES = ["play"];

/** Each is at #/PAGE/SUBJECT. */
const OTHER_PAGES = ["arcade", "docs", "account", "join", "organiser", "screen"];

/** The pages in each folder of pages/. */
const AREAS = {
  author: ["account", "join"],
  knockout: ["bracket"],
  manual: ["docs"],
  matches: ["match", "matches"],
  organiser: ["organiser"],
  play: ["arcade", "play"],
  room: ["screen"],
  seasons: ["upcoming"],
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

/** @param {Pick<Visit, "game" | "arcade">} visit */
export function isPlayable({ game, arcade }) {
  return arcade.some(({ name }) => name === game.name);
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

/** @param {Pick<Visit, "game" | "games" | "arcade">} place */
function pagesOf(place) {
  if (!isInContest(place)) return ARCADE_GAME_PAGES;
  return isPlayable(place) ? [...GAME_PAGES, ...PLAYING_PAGES] : GAME_PAGES;
}

/**
 * @param {string} hash
 * @param {Offer} offer
 * @returns {{page: string | null} & Offer & Route} with a null page if there is none
 */
export function parse(hash, { games, arcade, upcoming }) {
  const { parts, query } = split(hash);
  const [game] = [...games, ...arcade].filter(({ name }) => name === parts[0]);
  const route = { games, arcade, upcoming, game, query };
  if (upcoming.some(({ name }) => name === parts[0]))
    return { page: "upcoming", subject: parts[0], ...route };
  const gamePages = game && pagesOf(route);
  const [name = gamePages?.[0] ?? "front", subject = ""] = game ? parts.slice(1) : parts;
  const isKnown = parts.length === 0 || (gamePages ?? OTHER_PAGES).includes(name);
  return { page: isKnown ? name : null, subject, ...route };
}
