// What is to be played next, in words.

import { el } from "../../viewer/dom.js";
import { moment } from "./words.js";

/** @typedef {import("./progress.js").Status} Status */
/** @typedef {import("./deadlines.js").Named} Named */

/**
 * The rounds and finals whose deadlines have passed, and which wait for somebody's extension.
 * @param {Status} status
 * @param {Named[]} games
 */
export function describeWaits({ rounds = [], games: terms = [], now = "" }, games) {
  /** @type {Map<string, string[]>} the titles of the games whose finals wait, by their times */
  const finals = new Map();
  for (const { name, title } of games) {
    const { closed, plays_at: at } = terms.find((term) => term.name === name) ?? {};
    if (closed && at && at > now) finals.set(at, [...(finals.get(at) ?? []), title]);
  }
  const waiting = rounds
    .filter(({ deadline, plays_at }) => deadline <= now && plays_at > now)
    .filter((round) => games.some(({ name }) => round.games.includes(name)));
  return [
    ...waiting.flatMap(({ name, plays_at }) => [
      el("bdi", {}, name),
      " waits for an extension, until ",
      moment(plays_at),
      ". ",
    ]),
    ...[...finals].flatMap(([at, titles]) => [
      `The final${titles.length < games.length ? ` of ${titles.join(", ")}` : ""}`,
      " waits for an extension, until ",
      moment(at),
      ". ",
    ]),
  ];
}

/**
 * It has the close only if that is the same in each game that is open.
 * @param {Status} status
 * @param {Named[]} games
 */
export function describeSchedule(status, games) {
  const { next_run, closed, rounds = [], now = "" } = status;
  const waits = describeWaits(status, games);
  const open = (status.games ?? []).filter(
    ({ name, closed }) => !closed && games.some((game) => game.name === name),
  );
  if (open.length === 0) {
    if (waits.length > 0) return waits;
    if (closed) return ["The contest has closed."];
    return [games.length === 1 ? `${games[0].title} has ended.` : "No game is open at present."];
  }
  const ahead = rounds
    .filter((round) => round.deadline > now && open.some(({ name }) => round.games.includes(name)))
    .map(({ plays_at }) => plays_at);
  const [next] = [...(next_run ? [next_run] : []), ...ahead].sort();
  const [close, ...others] = new Set(open.map(({ closes_at }) => closes_at));
  const words = [
    ...waits,
    ...(next ? ["Next tournament: ", moment(next), ". "] : []),
    ...(close && others.length === 0 ? ["Entries close: ", moment(close), "."] : []),
  ];
  const hasFinal = open.some(({ closes_at }) => closes_at);
  return words.length > 0 || hasFinal ? words : ["No tournament is scheduled."];
}
