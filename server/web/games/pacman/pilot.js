// A player's hold on Pac-Man. A turn that is pressed early waits until that way is open.

/** Both are in the order of a scene's headings. */
export const DIRECTIONS = ["up", "left", "down", "right"];
export const OFFSETS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

/** @type {import("../../viewer/film.js").Control[]} */
export const controls = [
  { action: "up", symbol: "↑", place: "up", keys: ["ArrowUp", "KeyW"], hint: "↑ W" },
  { action: "left", symbol: "←", place: "left", keys: ["ArrowLeft", "KeyA"], hint: "← A" },
  { action: "down", symbol: "↓", place: "down", keys: ["ArrowDown", "KeyS"], hint: "↓ S" },
  { action: "right", symbol: "→", place: "right", keys: ["ArrowRight", "KeyD"], hint: "→ D" },
];

/**
 * Whether he can go a way from the tile's centre that he is on, or else the next that he reaches.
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
 * @param {import("./replay.js").Run} run
 * @returns {import("../../viewer/film.js").Pilot}
 */
export function createPilot({ stage, scenes }) {
  /** @type {string | undefined} */
  let wanted;
  return (held, justPressed) => {
    const { pacman, lives, dots } = scenes[scenes.length - 1];
    if (lives === 0 || dots === 0) return null;
    const heading = DIRECTIONS[pacman[2]];
    if (wanted === heading || lives < (scenes.at(-2)?.lives ?? lives)) wanted = undefined;
    wanted = justPressed ?? wanted ?? held.at(-1);
    if (!wanted) return [];
    // Naming his heading takes back a turn that came too late, which would stop him at a wall.
    return [isOpen(stage, pacman, wanted) ? wanted : heading];
  };
}
