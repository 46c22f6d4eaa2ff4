// Écho Labyrinthe in the Arcade.

import { momentAt } from "../../viewer/film.js";
import { drawCell, drawEnemy, drawExit, drawPixelated, drawPlayer, drawRings } from "./art.js";
import { LEVELS, levelsFinished } from "./levels.js";

const MAZE = [
  "#############",
  "#...#.....#.#",
  "#.#.#.###.#.#",
  "#.#.......x.#",
  "#.###.#.###.#",
  "#.....#.....#",
  "#############",
];
const CELL = 26;

/** @type {import("../../game_modules.js").CardModule["drawPicture"]} */
export function drawPicture(pen) {
  const player = { x: 6.5 * CELL, y: 3.5 * CELL };
  pen.translate(-9, -1);
  drawPixelated(pen, (coarsePen) => {
    for (const [row, kinds] of MAZE.entries()) {
      for (const [column, kind] of [...kinds].entries()) {
        const light = Math.max(0, Math.min(1, 1.6 - Math.hypot(column - 6, row - 3) / 3.7));
        drawCell(coarsePen, { row, column, kind, light }, CELL);
      }
    }
    drawEnemy(coarsePen, { kind: "chaser", x: 3.5 * CELL, y: 2.5 * CELL });
    drawEnemy(coarsePen, { kind: "patrol", x: 8.5 * CELL, y: 1.5 * CELL });
    drawRings(coarsePen, player, 120, 0.25);
    drawPlayer(coarsePen, player.x, player.y);
    coarsePen.translate(5 * CELL, 0);
    drawExit(coarsePen, 5.5 * CELL, 0);
  });
}

/**
 * The score falls with time, so it tells only victories apart.
 * @param {import("./screen.js").Run} run
 */
export function countBest(run) {
  const last = momentAt(run, Infinity);
  const levels = levelsFinished(last);
  return levels === LEVELS ? [levels, last.scene.score] : [levels];
}

/** @param {number[]} best */
export function describeBest([levels, score]) {
  return levels === LEVELS
    ? `a victory, with a score of ${score}`
    : `${levels} of ${LEVELS} levels`;
}
