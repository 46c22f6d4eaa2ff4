// The head-to-head page: how each bot did against each other, as a heat map.

import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { crossTable, fetchBoard, shareOf } from "./board.js";
import { choice, field } from "./fields.js";
import { HeatMap } from "./heat_map.js";
import { SCALE } from "./heat_paint.js";
import { tournamentHeading } from "./tournaments.js";
import { botLink, count, noResults, recordInWords } from "./words.js";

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
 * @param {import("./board.js").Board} board
 * @param {import("../../routes.js").Visit} visit
 */
function explorer(board, { query, signal }) {
  const { game, tournament } = board;
  const names = board.standings.map(({ name }) => name);
  const table = crossTable(board);
  const readout = el("p", { class: "readout", role: "status" });
  /** @type {(page: string, cell: Cell) => string} */
  const addressOf = (page, { row, column }) =>
    address([game, page], {
      tournament,
      bot: names[row],
      opponent: row === column ? null : names[column],
    });

  /** @param {Cell} cell */
  function onPoint(cell) {
    const { row, column } = cell;
    const tally = table[row][column];
    const result = tally
      ? `${recordInWords(tally)} (${Math.round(100 * shareOf(tally))}%)`
      : "no matches";
    const rest =
      row === column
        ? [` against everybody: ${recordInWords(board.standings[row])}. `]
        : [" against ", botLink(game, names[column]), `: ${result}. `];
    const link = el("a", { href: addressOf("matches", cell) }, "Matches");
    fill(readout, botLink(game, names[row]), rest, link);
  }

  /** @param {Cell} cell */
  function onOpen(cell) {
    history.replaceState(null, "", addressOf("matrix", cell)); // so that Back returns to the cell
    location.hash = addressOf("matches", cell);
  }

  const [row, column] = ["bot", "opponent"].map((key) => names.indexOf(query.get(key) ?? ""));
  const cursor = { row: Math.max(row, 0), column: column >= 0 ? column : row > 0 ? 0 : 1 };
  const zoom = names.length <= MOST_BOTS_FOR_FIGURES ? "figures" : "names";
  const map = new HeatMap({ names, table, cursor, zoom, onPoint, onOpen, signal });
  onPoint(cursor);

  const found = el("span", { role: "status" });
  const search = el("input", { type: "search", autocomplete: "off", spellcheck: "false" });
  search.addEventListener("input", () => {
    const text = search.value.trim();
    const hits = map.search(text);
    fill(found, text && `: ${count(hits, "bot")} found`);
  });
  search.addEventListener("keyup", ({ key }) => key === "Enter" && map.element.focus());
  const finder = field("Find a bot", search);
  finder.firstElementChild?.append(found);
  const zooms = choice("zoom", ZOOMS, zoom);
  zooms.addEventListener("change", () => map.setZoom(ZOOMS[zooms.selectedIndex][0]));
  return [
    tournamentHeading(board, "matrix", signal),
    el("div", { class: "filters" }, finder, field("View", zooms), legend()),
    readout,
    map.element,
    el("p", { class: "dim" }, "Choose a cell for its matches, or use the arrow keys and Enter."),
  ];
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const board = await fetchBoard(visit, { pairs: 1 });
  const title = `${visit.game.title} head to head`;
  const body = board.standings.length < 2 ? noResults(visit.game) : explorer(board, visit);
  return { title, content: el("div", { class: "standings" }, el("h1", {}, title), body) };
}
