// Steers Pac-Man for a person. A turn that is pressed early waits until that way is open.

import { lastStep, momentAt } from "../../viewer/film.js";
import { DIRECTIONS, OFFSETS } from "./headings.js";

/**
 * Whether a way is open from the next tile centre that he reaches, or from the one he is on.
 * @param {import("./replay.js").Stage} stage
 * @param {number[]} hero
 * @param {string} way
 */
function isOpen({ maze, width, height }, [x, y, heading], way) {
  const [column, row] = [x, y].map((at, axis) => {
    const centre = OFFSETS[heading][axis] > 0 ? Math.ceil(at) : Math.floor(at);
    return centre + OFFSETS[DIRECTIONS.indexOf(way)][axis];
  });
  return "._o".includes(maze[(row + height) % height][(column + width) % width]);
}

/**
 * It decides on the newest scene, which may be ahead of the picture, and so names that scene's step.
 * @param {import("../../live/live.js").Live} live
 * @returns {import("../../live/pad_game.js").Pilot}
 */
export function createPilot(live) {
  const { run } = live;
  /** @type {string | undefined} */
  let wanted;
  return (held, justPressed) => {
    const { step, scene, stage } = momentAt(run, lastStep(run));
    const { pacman, lives, dots } = scene;
    if (lives === 0 || dots === 0) return;
    const heading = DIRECTIONS[pacman[2]];
    if (wanted === heading || lives < (run.scenes.at(-2)?.lives ?? lives)) wanted = undefined;
    wanted = justPressed ?? wanted ?? held.at(-1);
    // While the way is shut he is told to go straight on. That cancels an earlier turn that reached
    // the server too late, and would otherwise stop him at a wall.
    live.steer(wanted ? [isOpen(stage, pacman, wanted) ? wanted : heading] : [], step);
  };
}
