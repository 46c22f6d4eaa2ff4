// Draws Pac-Man's maze: walls as rounded outlines, the house's door, and the dots not yet eaten.

import { trackEvents } from "../../viewer/film.js";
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
  return { maze, left, top, walls, doors, dots };
}

/**
 * Returns a function that tells whether a tile's dot has been eaten by a time.
 * @param {import("./replay.js").Run} run
 * @returns {(tile: number, time: number) => boolean}
 */
function trackMeals(run) {
  /** @type {Map<number, number>} */
  const stepOfMeal = new Map();
  const noteNewMeals = trackEvents(run, (_, { meal }, step) => {
    stepOfMeal.set(meal, step);
    return [];
  });
  // In the tile game he reaches the dot half a step before he stands on it.
  const lead = run.stage.pixel ? 0 : 0.5;
  return (tile, time) => {
    noteNewMeals();
    const step = stepOfMeal.get(tile);
    // The scene is checked again because a rewind may have replaced it.
    return step !== undefined && run.scenes[step]?.meal === tile && time >= step - lead;
  };
}

/** @param {import("./replay.js").Run} run */
export function createMazeArt(run) {
  const isEaten = trackMeals(run);
  /** @type {ReturnType<typeof survey> | undefined} */
  let seen;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   * @param {{time: number, stage: import("./replay.js").Stage}} moment
   * @param {number} seconds for the energizers' pulse
   */
  return (pen, view, { time, stage: { maze, width } }, seconds) => {
    const [left, top] = [Math.floor(view.left), Math.floor(view.top)];
    if (seen?.maze !== maze || seen.left !== left || seen.top !== top) {
      seen = survey(maze, { ...view, left, top });
    }
    pen.fillStyle = "#ffb8de";
    pen.fill(seen.doors);
    pen.strokeStyle = "#3d5bff";
    pen.lineWidth = Math.max(0.12, 1.3 * pixel(pen));
    pen.stroke(seen.walls);

    pen.fillStyle = "#ffd9b8";
    pen.beginPath();
    for (const { x, y, isEnergizer } of seen.dots) {
      if (isEaten(y * width + x, time)) continue;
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
