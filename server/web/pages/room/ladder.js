// A game's leaders, in type that can be read across a room.

import { el } from "../../viewer/dom.js";
import { placeOf } from "../standings/board.js";
import { count, meanPoints, record, tournamentName } from "../standings/words.js";

const ROWS = 10;

/** @typedef {import("../standings/board.js").Board} Board */

/**
 * @param {import("../standings/board.js").Standing} standing
 * @param {Board} board
 * @param {string[]} playing
 */
function row(standing, { standings, order }, playing) {
  const { name, owner, place, status } = standing;
  const kinds = [
    status === "disqualified" ? "barred" : place === 1 && "king",
    playing.includes(name) && "playing",
  ];
  const author = owner !== name && el("small", {}, el("bdi", {}, owner));
  return el(
    "li",
    { class: kinds.filter(Boolean).join(" ") },
    el("b", {}, placeOf(standing, standings)),
    el("span", {}, el("bdi", {}, name), author),
    el("small", {}, order === "points" ? meanPoints(standing) : record(standing)),
  );
}

/**
 * @param {import("../../routes.js").Game} game
 * @param {Board} board
 * @param {string[]} playing the bots whose match is on the screen
 */
export function ladder(game, board, playing) {
  const heading = el("h2", {}, game.title);
  if (board.tournament === null) return [heading, el("p", { class: "dim" }, "No standings yet")];
  const { standings } = board;
  const name = board.final ? "Final standings" : (board.round ?? tournamentName(board));
  const rows = standings.slice(0, ROWS).map((standing) => row(standing, board, playing));
  return [
    heading,
    el(
      "p",
      { class: "dim" },
      el("span", {}, `${name}, ${count(standings.length, "bot")}`),
      el("small", {}, board.order === "points" ? "points" : "won–lost–drawn"),
    ),
    el("ol", {}, rows),
  ];
}
