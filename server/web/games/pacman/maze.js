// Draws Pac-Man's maze: walls as rounded outlines, the house's door, and the dots not yet eaten.

import { chronicle } from "../../viewer/film.js";
import { pixel, TURN } from "../../viewer/pen.js";

/** @typedef {import("./replay.js").View} View */

/** From the centre of a wall's tile to its outline. */
const INSET = 0.2;
const QUARTERS = [-1, 1].flatMap((dx) => [-1, 1].map((dy) => [dx, dy]));

/**
 * Each quarter of a wall's tile has one piece of outline, set by the three tiles that it touches.
 * @param {Path2D} path
 * @param {string[]} maze
 * @param {number} x
 * @param {number} y
 */
function outlineWall(path, maze, x, y) {
  for (const [dx, dy] of QUARTERS) {
    const beside = maze[y][x + dx] === "#";
    const over = maze[y + dy]?.[x] === "#";
    if (beside && over && maze[y + dy][x + dx] === "#") continue;
    const [cornerX, cornerY] = [x + dx * INSET, y + dy * INSET];
    const [edgeX, edgeY] = [x + dx / 2, y + dy / 2];
    if (beside) path.moveTo(edgeX, cornerY);
    else path.moveTo(cornerX, y);
    if (over) path.quadraticCurveTo(cornerX, cornerY, cornerX, edgeY);
    else path.quadraticCurveTo(cornerX, cornerY, x, cornerY);
  }
}

/**
 * The part of the maze whose first tile in view is at `left` and `top`.
 * @param {string[]} maze
 * @param {View} view in whole tiles
 */
function survey(maze, { left, top, width, height }) {
  const walls = new Path2D();
  const doors = new Path2D();
  const dots = [];
  for (let y = top; y <= top + height && y < maze.length; y++) {
    for (let x = left; x <= left + width; x++) {
      const symbol = maze[y][x];
      if (symbol === "#") outlineWall(walls, maze, x, y);
      if (symbol === "." || symbol === "o") dots.push({ x, y, isEnergizer: symbol === "o" });
      if (symbol !== "-") continue;
      const isLevel = /[#-]/.test(maze[y][x - 1] ?? "");
      const [across, down] = isLevel ? [0.75, 0.08] : [0.08, 0.75];
      doors.rect(x - across, y - down, 2 * across, 2 * down);
    }
  }
  return { left, top, walls, doors, dots };
}

/** @param {import("./replay.js").Run} run */
export function createMazeArt(run) {
  const { maze, width } = run.stage;
  /** @type {Map<number, number>} */
  const eatenAt = new Map();
  const noteMeals = chronicle(run, (_, { meal }, step) => {
    // In the tile game he reaches the dot half a step before he stands on it.
    eatenAt.set(meal, run.stage.pixel ? step : step - 0.5);
    return [];
  });
  /** @type {ReturnType<typeof survey> | undefined} */
  let seen;

  /** @type {(pen: CanvasRenderingContext2D, view: View, time: number, seconds: number) => void} */
  return (pen, view, time, seconds) => {
    const [left, top] = [Math.floor(view.left), Math.floor(view.top)];
    if (seen?.left !== left || seen.top !== top) seen = survey(maze, { ...view, left, top });
    noteMeals();
    pen.fillStyle = "#ffb8de";
    pen.fill(seen.doors);
    pen.strokeStyle = "#3d5bff";
    pen.lineWidth = Math.max(0.12, 1.3 * pixel(pen));
    pen.stroke(seen.walls);

    pen.fillStyle = "#ffd9b8";
    pen.beginPath();
    for (const { x, y, isEnergizer } of seen.dots) {
      if (time >= (eatenAt.get(y * width + x) ?? Infinity)) continue;
      if (isEnergizer) {
        pen.moveTo(x, y);
        pen.arc(x, y, 0.38 + 0.06 * Math.sin(seconds * TURN), 0, TURN);
      } else {
        pen.fillRect(x - 0.11, y - 0.11, 0.22, 0.22);
      }
    }
    pen.fill();
  };
}
