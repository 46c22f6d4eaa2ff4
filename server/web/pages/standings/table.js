// A leaderboard's table, in full and as a top ten.

import { session } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { placeOf } from "./board.js";
import { explainMarks, explainOrder } from "./key.js";
import { badge, botLink, count, likelyRanks, meanPoints, record, rounded } from "./words.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./board.js").Standing} Standing */

/**
 * A column's name is also the CSS class of its cells.
 * @typedef {"rank" | "luck" | "move" | "bot" | "band" | "mean" | "deviation" | "record" | "points"
 *   | "rating" | "interval"} Column
 */

/** @type {Record<Column, string>} */
const HEADINGS = {
  rank: "Place",
  luck: "Likely",
  move: "Move",
  bot: "Bot",
  band: "Band",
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
    const label = `${rounded(low, 0)} to ${rounded(high, 0)}`;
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
    band: ({ band }) => `${band ?? ""}`,
    mean: ({ mean }) => rounded(mean, 3),
    deviation: ({ stddev }) => `±${rounded(stddev, 3)}`,
    record,
    points: meanPoints,
    rating: ({ rating }) => rounded(rating, 0),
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
        : el("td", { class: name, "data-heading": HEADINGS[name] }, draw[name](standing)),
    );
    const kind = standing.status === "disqualified" ? "barred" : standing.place === 1 ? "king" : "";
    return el("tr", { class: `place ${kind}` }, cells);
  }
  const hasSharedPlace = board.standings.some(({ place, rank }) => place < rank);
  const marks = explainMarks(columns, hasSharedPlace);
  return { head: el("thead", {}, el("tr", {}, headings)), row, width: columns.length, marks };
}

/** @param {Board} board */
export function boardNotes({ notes }) {
  return notes.map((note) => el("p", { class: "board-note" }, note));
}

/** @param {(string | Node)[]} words */
function key(words) {
  return words.length > 0 && el("p", { class: "dim key" }, words);
}

/**
 * It has the figures that decide the order.
 * @param {Board} board
 */
export function topTen(board) {
  /** @type {Record<string, Column[]>} */
  const deciding = { points: ["points"], rating: ["points", "rating"] };
  const figures = deciding[board.order] ?? ["band", "mean", "deviation"];
  const { head, row, marks } = tableParts(board, ["rank", "luck", "move", "bot", ...figures]);
  const body = el("tbody", {}, board.standings.slice(0, 10).map(row));
  const table = el("table", { class: "results" }, head, body);
  return el("div", { class: "top-ten" }, table, key([explainOrder(board), " ", ...marks]));
}

/**
 * @param {string} game
 * @param {Standing[]} standings
 */
export function tableSoFar(game, standings) {
  const { head, row, marks } = tableParts({ game, standings }, [
    "rank",
    "bot",
    "mean",
    "record",
    "points",
    "rating",
  ]);
  const body = el("tbody", {}, standings.map(row));
  return el("div", {}, el("table", { class: "results stacking" }, head, body), key(marks));
}

/** @param {Board} board */
export function fullTable(board) {
  const columns = /** @type {Column[]} */ (Object.keys(HEADINGS)).filter((name) => name !== "band");
  if (board.order === "points") {
    columns.splice(columns.indexOf("mean"), 0, ...columns.splice(columns.indexOf("points"), 1));
  }
  const { head, row, width, marks } = tableParts(board, columns);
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
  const table = el("table", { class: "results leaderboard stacking" }, head, bodies);
  return el("div", {}, key(marks), table);
}
