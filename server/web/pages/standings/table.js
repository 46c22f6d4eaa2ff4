// A leaderboard's table, in full and as a top ten.

import { session } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { placeOf } from "./board.js";
import { badge, botLink, count, likelyRanks, meanPoints, record } from "./words.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Standing} Standing */

/**
 * A column's name is also the CSS class of its cells.
 * @typedef {"rank" | "luck" | "move" | "bot" | "mean" | "deviation" | "record" | "points" | "rating"
 *   | "interval"} Column
 */

/** @type {Record<Column, string>} */
const HEADINGS = {
  rank: "Place",
  luck: "Likely",
  move: "Move",
  bot: "Bot",
  mean: "Mean",
  deviation: "Deviation",
  record: "Won–lost–drawn",
  points: "Points a run",
  rating: "Rating",
  interval: "95% interval",
};

/** @param {Standing} standing */
function movement({ rank, previous_rank, move }) {
  if (previous_rank === null) return badge("new", "gold");
  /** @type {(sign: string, kind: string, label: string) => Node} */
  const mark = (sign, kind, label) =>
    el("span", { class: kind, role: "img", "aria-label": label, title: label }, sign);
  if (rank === previous_rank) return mark("=", "dim", "no change");
  if (!move) return mark("≈", "dim", `was ${previous_rank}, and luck may be all that changed`);
  const [way, sign] = move > 0 ? ["up", "▲"] : ["down", "▼"];
  return mark(`${sign}${Math.abs(move)}`, way, `${way} ${count(Math.abs(move), "place")}`);
}

/**
 * Returns a function that draws a rating's interval, on an axis just wide enough for every bot's.
 * @param {Standing[]} standings
 */
function intervalDrawer(standings) {
  const least = Math.min(...standings.map(({ rating_low }) => rating_low));
  const most = Math.max(...standings.map(({ rating_high }) => rating_high));
  return (/** @type {Standing} */ { rating_low: low, rating, rating_high: high }) => {
    const label = `${Math.round(low)} to ${Math.round(high)}`;
    const bar = el("span", { class: "whisker", role: "img", "aria-label": label, title: label });
    for (const [name, value] of Object.entries({ low, rating, high })) {
      bar.style.setProperty(`--${name}`, `${(100 * (value - least)) / (most - least)}%`);
    }
    return bar;
  };
}

/**
 * @param {Pick<Board, "game" | "standings">} board
 * @returns {Record<Column, (standing: Standing) => string | Node | (Node | false)[]>}
 */
function cellDrawers({ game, standings }) {
  const visitor = session()?.name;
  return {
    rank: (standing) => placeOf(standing, standings),
    luck: likelyRanks,
    move: movement,
    bot: ({ name, owner, version, benched, status = "active", copy_of, notes }) => [
      botLink(game, name),
      owner === visitor && badge("yours", "good"),
      benched && badge("benched", "bad"),
      status !== "active" && badge(status, "bad"),
      Boolean(copy_of) && badge("copy", "bad"),
      el("small", {}, el("bdi", {}, owner), version && ` · v${version}`),
      ...notes.map((note) => el("p", { class: "note" }, note)),
    ],
    mean: ({ mean }) => mean.toFixed(3),
    deviation: ({ stddev }) => `±${stddev.toFixed(3)}`,
    record,
    points: meanPoints,
    rating: ({ rating }) => rating.toFixed(0),
    interval: intervalDrawer(standings),
  };
}

/**
 * @param {Pick<Board, "game" | "standings">} board
 * @param {Column[]} wanted
 */
function tableParts(board, wanted) {
  /** @type {Partial<Record<Column, keyof Standing>>} */
  const needs = { luck: "rank_low", move: "previous_rank", points: "points" };
  const columns = wanted.filter((column) => {
    const key = needs[column];
    return !key || board.standings.some((standing) => typeof standing[key] === "number");
  });
  const draw = cellDrawers(board);
  const headings = columns.map((name) => el("th", { scope: "col", class: name }, HEADINGS[name]));
  /** @param {Standing} standing */
  function row(standing) {
    const cells = columns.map((name) =>
      name === "bot"
        ? el("th", { scope: "row", class: name }, draw[name](standing))
        : el("td", { class: name }, draw[name](standing)),
    );
    const kind = standing.status === "disqualified" ? "barred" : standing.place === 1 ? "king" : "";
    return el("tr", { class: `place ${kind}` }, cells);
  }
  return { head: el("thead", {}, el("tr", {}, headings)), row, width: columns.length };
}

/** @param {Board} board */
export function boardNotes({ notes }) {
  return notes.map((note) => el("p", { class: "board-note" }, note));
}

/** @param {Board} board */
export function topTen(board) {
  /** @type {Column[]} */
  const usual =
    board.standings[0]?.points_high === undefined
      ? ["mean", "points", "rating"]
      : ["mean", "rating"];
  /** @type {Column[]} */
  const shown = board.order === "points" ? ["points"] : usual;
  const { head, row } = tableParts(board, ["rank", "luck", "move", "bot", ...shown]);
  const body = el("tbody", {}, board.standings.slice(0, 10).map(row));
  return el("table", { class: "results top-ten" }, head, body);
}

/**
 * @param {string} game
 * @param {Standing[]} standings
 */
export function tableSoFar(game, standings) {
  const { head, row } = tableParts({ game, standings }, [
    "rank",
    "bot",
    "mean",
    "record",
    "points",
    "rating",
  ]);
  return el("table", { class: "results" }, head, el("tbody", {}, standings.map(row)));
}

/** @param {Board} board */
export function fullTable(board) {
  const columns = /** @type {Column[]} */ (Object.keys(HEADINGS));
  if (board.order === "points") {
    columns.splice(columns.indexOf("mean"), 0, ...columns.splice(columns.indexOf("points"), 1));
  }
  const { head, row, width } = tableParts(board, columns);
  const bands = [...new Set(board.standings.map(({ band }) => band))];
  const bodies = bands.map((band) => {
    const heading = el("th", { scope: "rowgroup", colspan: width }, `Band ${band}`);
    return el(
      "tbody",
      {},
      band !== null && el("tr", { class: "band" }, heading),
      board.standings.filter((standing) => standing.band === band).map(row),
    );
  });
  return el("table", { class: `results leaderboard by-${board.order}` }, head, bodies);
}
