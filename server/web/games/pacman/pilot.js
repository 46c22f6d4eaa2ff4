// Steers Pac-Man for a person. The server holds a turn back until that way is open, so a turn that
// is pressed early is taken however slow the connection is.

import { DIRECTIONS } from "./headings.js";

/**
 * @param {import("../../live/live.js").Live} live
 * @returns {import("../../live/pad_game.js").Pilot}
 */
export function createPilot(live) {
  const { scenes } = live.run;
  /** @type {string | undefined} */
  let wanted;
  return (held, justPressed) => {
    const [{ pacman, lives }, before] = [scenes.at(-1), scenes.at(-2)];
    const isTaken = wanted === DIRECTIONS[pacman[2]];
    if ((isTaken && held.length > 0) || lives < before?.lives) wanted = held.at(-1);
    wanted = justPressed ?? wanted ?? held.at(-1);
    // A press answers the picture. Any other change answers the newest scene, which may be ahead.
    live.steer(wanted ? [wanted] : [], justPressed ? live.shownStep : scenes.length - 1);
  };
}
