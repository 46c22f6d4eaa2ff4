// How to read a table of standings: why it is in its order, and what its marks mean.

import { el } from "../../viewer/dom.js";

/** @typedef {import("./board.js").Board} Board */

const BY_BANDS =
  "A bot's mean is its average of (wins + 1) / (losses + 1) against each opponent. " +
  "Bots within 1 of the best mean left form a band, and in a band the steadier bot, " +
  "with the lower deviation, goes first.";
const BY_RATING =
  "Bots are in order of rating: a strength fitted to all the matches at once, where 1500 is " +
  "average and a lead of 400 means taking ten points in eleven.";
const BY_POINTS = "Bots are in order of points: their mean score in a match, with its 95% margin.";

export const SHARED_PLACE = "A place with = before it is shared.";
export const LIKELY_RANKS = "Likely ranks are those that luck alone could well have given a bot.";
const MOVES =
  "Move is since the tournament before: ▲ up, ▼ down, = none, and ≈ one that may be only luck.";

/** @param {Pick<Board, "order">} board */
export function explainOrder({ order }) {
  return { rating: BY_RATING, points: BY_POINTS }[order] ?? BY_BANDS;
}

/**
 * Each sentence has the class of its column, and so is hidden with it.
 * @param {string[]} columns those that the table has
 * @param {boolean} hasSharedPlace
 */
export function explainMarks(columns, hasSharedPlace) {
  const sentences = Object.entries({
    rank: hasSharedPlace && SHARED_PLACE,
    luck: LIKELY_RANKS,
    move: MOVES,
  }).filter(([column, words]) => words && columns.includes(column));
  return sentences.map(([column, words]) => el("span", { class: column }, words, " "));
}
