// The head-to-head page: how each bot did against each other, as a heat map.

import { amendAddress } from "../../navigation.js";
import { address, hereWith, isSameName } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { crossTable, fetchBoard, shareOf } from "./board.js";
import { choice, field } from "./fields.js";
import { followBoard } from "./following.js";
import { HeatMap } from "./heat_map.js";
import { SCALE } from "./heat_paint.js";
import { tournamentHeading } from "./tournaments.js";
import { botLink, count, explainSeats, noResults, recordInWords } from "./words.js";

/** @typedef {import("./heat_paint.js").Cell} Cell */
/** @typedef {import("./heat_map.js").Zoom} Zoom */

const MOST_BOTS_FOR_FIGURES = 40;

/** @type {[Zoom, string][]} */
const ZOOMS = [
  ["figures", "Figures"],
  ["names", "Compact"],
  ["whole", "Whole field"],
];

function legend() {
  const ramp = el("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${SCALE.map((stop) => `rgb(${stop})`)})`;
  const scale = el("span", { class: "legend" }, "0%", ramp, "100%");
  return el("div", { class: "filter" }, el("span", {}, "Points taken by the row's bot"), scale);
}

/**
 * The search and the view. They are kept in the address.
 * @param {HeatMap} map
 * @param {Zoom} zoom
 * @param {import("../../routes.js").Visit} visit
 */
function controls(map, zoom, { query }) {
  const found = el("span", { role: "status" });
  const value = query.get("find");
  const search = el("input", {
    type: "search",
    name: "find",
    value,
    autocomplete: "off",
    spellcheck: "false",
  });
  const zooms = choice("zoom", ZOOMS, zoom);

  function find() {
    const text = search.value.trim();
    const hits = map.search(text);
    fill(found, text && `: ${count(hits, "bot")} found`);
  }

  search.addEventListener("input", () => {
    find();
    map.goToFirstFound();
    amendAddress(hereWith({ find: search.value || null }));
  });
  search.addEventListener("keyup", ({ key }) => key === "Enter" && map.element.focus());
  zooms.addEventListener("change", () => {
    map.setZoom(ZOOMS[zooms.selectedIndex][0]);
    amendAddress(hereWith({ view: zooms.value }));
  });
  find();
  const finder = field("Find a bot", search);
  finder.firstElementChild?.append(found);
  return el("div", { class: "filters" }, finder, field("View", zooms), legend());
}

/**
 * @param {import("./board.js").Board} board
 * @param {import("../../routes.js").Visit} visit
 */
function explorer(board, visit) {
  const { query, memory, signal } = visit;
  const { game, tournament } = board;
  const names = board.standings.map(({ name }) => name);
  const table = crossTable(board);
  const readout = el("p", { class: "readout", role: "status" });
  /** @param {Cell} cell */
  const matchesOf = ({ row, column }) =>
    address([game, "matches"], {
      tournament,
      bot: names[row],
      opponent: row === column ? null : names[column],
    });

  /** @param {Cell} cell */
  function resultOf({ row, column }) {
    const tally = table[row][column];
    if (row === column) return recordInWords(board.standings[row]);
    return tally ? `${recordInWords(tally)} (${Math.round(100 * shareOf(tally))}%)` : "no matches";
  }

  /** @param {Cell} cell */
  function describe(cell) {
    const opponent = cell.row === cell.column ? "everybody" : names[cell.column];
    return `${names[cell.row]} against ${opponent}: ${resultOf(cell)}`;
  }

  /** @param {Cell} cell */
  function showReadout(cell) {
    const { row, column } = cell;
    const opponent = row === column ? "everybody" : botLink(game, names[column]);
    const hasMatches = row === column || Boolean(table[row][column]);
    const link = hasMatches && el("a", { href: matchesOf(cell) }, "Matches");
    fill(readout, botLink(game, names[row]), " against ", opponent, `: ${resultOf(cell)}. `, link);
  }

  /** @param {Cell} cell */
  const onRest = ({ row, column }) =>
    amendAddress(hereWith({ bot: names[row], opponent: names[column] }));

  const pair = [query.get("bot"), query.get("opponent")];
  const [row, column] = pair.map((given) =>
    names.findIndex((name) => isSameName(name, given ?? "")),
  );
  const cursor = { row: Math.max(row, 0), column: column >= 0 ? column : row > 0 ? 0 : 1 };
  const usual = names.length <= MOST_BOTS_FOR_FIGURES ? "figures" : "names";
  const zoom = ZOOMS.find(([name]) => name === query.get("view"))?.[0] ?? usual;
  /** @param {Cell} cell */
  const onOpen = (cell) => location.assign(matchesOf(cell));
  const scroll = memory.mapScroll;
  const map = new HeatMap({
    names,
    table,
    cursor,
    zoom,
    scroll,
    describe,
    onPoint: showReadout,
    onRest,
    onOpen,
    signal,
  });
  map.element.addEventListener("scroll", () => {
    memory.mapScroll = [map.element.scrollLeft, map.element.scrollTop];
  });
  showReadout(cursor);
  return [
    tournamentHeading(board, signal),
    controls(map, zoom, visit),
    el("div", {}, readout, map.element),
    el(
      "p",
      { class: "dim" },
      "Choose a cell, and choose it again for its matches. Or use the arrow keys and Enter.",
      explainSeats(board),
      board.seats && " Some pairs meet more often than others. A pair that never met is blank.",
    ),
  ];
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const board = await fetchBoard(visit, { pairs: 1 });
  await followBoard(visit, board);
  const title = `${visit.game.title} head to head`;
  const body = board.standings.length < 2 ? noResults(visit.game) : explorer(board, visit);
  return { title, content: el("div", { class: "standings" }, el("h1", {}, title), body) };
}
