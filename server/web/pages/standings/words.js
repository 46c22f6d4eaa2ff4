// The small phrases, links and labels that the pages of results share.

import { address } from "../../routes.js";
import { localTime } from "../../time.js";
import { el } from "../../viewer/dom.js";

/** @typedef {import("./board.js").Tally} Tally */

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/**
 * Rounded as the server's files and commands round it: an exact half goes to the even digit.
 * @param {number} number
 * @param {number} decimals
 */
export function rounded(number, decimals) {
  const [, even] = /^(.*[02468])\.?50{29}$/.exec(number.toFixed(decimals + 30)) ?? [];
  return even ?? number.toFixed(decimals);
}

/** @param {{tournament: number | null, kind?: string, round?: string | null}} which */
export function tournamentName({ tournament, kind, round }) {
  const noun = kind === "knockout" ? "Knock-out" : "Tournament";
  return `${noun} ${tournament}${round ? ` (${round})` : ""}`;
}

/** @param {Tally} tally */
export function record({ wins, losses, draws }) {
  return `${wins}–${losses}–${draws}`;
}

/** @param {Tally} tally */
export function recordInWords({ wins, losses, draws }) {
  return `${count(wins, "win")}, ${count(losses, "loss", "losses")}, ${count(draws, "draw")}`;
}

/**
 * Why a record adds up to more than the matches. It is empty for one or two seats.
 * @param {import("./board.js").Board} board
 */
export function explainSeats({ seats = 2 }) {
  if (seats <= 2) return "";
  return ` A match has ${seats} seats, and its places give a bot a win, a loss or a draw against each of the others.`;
}

/**
 * The ranks that luck could well have given a bot, or "" if there is no such range.
 * @param {{rank_low?: number | null, rank_high?: number | null}} standing
 */
export function likelyRanks({ rank_low: low, rank_high: high }) {
  if (!low) return "";
  return low === high ? `${low}` : `${low}–${high}`;
}

/**
 * In the visitor's own time zone.
 * @param {string | number} time as the API gives it, or in milliseconds
 */
export function moment(time) {
  return el(
    "time",
    { datetime: new Date(time).toISOString().replace(".000", "") },
    localTime(time),
  );
}

/**
 * @param {import("./deadlines.js").Extension} extension
 * @param {import("./deadlines.js").Named[]} games the contest's
 */
export function describeExtension({ round, ends_at, games: names }, games) {
  const titles = games.filter(({ name }) => names.includes(name)).map(({ title }) => title);
  const scope = titles.length > 0 && titles.length < games.length ? ` of ${titles.join(", ")}` : "";
  const deadline = round === null ? `the close${scope}` : el("bdi", {}, round);
  return ["Extension for ", deadline, ", until ", moment(ends_at), "."];
}

/**
 * @param {string} game
 * @param {string} name
 */
export function botLink(game, name) {
  return el("a", { href: address([game, "bot", name]) }, el("bdi", {}, name));
}

/**
 * @param {string} text
 * @param {"good" | "bad" | "gold" | "dim"} tone
 */
export function badge(text, tone) {
  return el("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {string} href
 * @param {string} label
 * @param {boolean} [isPrimary]
 */
export function buttonLink(href, label, isPrimary = false) {
  return el("a", { class: isPrimary ? "button primary" : "button", href }, label);
}

/**
 * The placeholder for a game that has no results yet.
 * @param {import("../../routes.js").Game} game
 */
export function noResults(game) {
  if (game.closed) return el("p", { class: "empty" }, `${game.title} has no results to show.`);
  return el(
    "div",
    { class: "empty" },
    el("p", {}, `No ${game.title} tournament has finished yet. The hill is there for the taking.`),
    buttonLink(address([game.name, "write"]), "Write a bot"),
  );
}

/**
 * To about two figures.
 * @param {number} seconds
 */
export function duration(seconds) {
  if (seconds < 100) return `${Math.round(seconds)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  if (seconds < 2 * 86400) return `${(seconds / 3600).toFixed(1)} h`;
  return `${Math.round(seconds / 86400)} days`;
}

/** @param {string} bot the one of a team's that counts */
export function describeChosen(bot) {
  return `Rounds and the final take the last bot that your account submitted or put back: ${bot}.`;
}

/**
 * With its margin, if it has one. It is empty in a game that counts no points.
 * @param {import("./board.js").Standing} standing
 */
export function meanPoints({ points, points_high }) {
  if (points === undefined) return "";
  if (points_high === undefined) return rounded(points, 1);
  const decimals = Math.abs(points) < 10 ? 2 : 1;
  return `${rounded(points, decimals)} ±${rounded(points_high - points, decimals)}`;
}
