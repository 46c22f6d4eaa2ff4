// Points from a game's standings to its latest knock-out.

import { el, fill } from "../../viewer/dom.js";
import { tournamentName } from "../standings/words.js";
import { bracketAddress, latestKnockout } from "./ties.js";

/**
 * An element that is hidden unless there is one, and a function to update it.
 * @param {string} game
 * @param {AbortSignal} signal
 */
export function knockoutNote(game, signal) {
  const element = el("p", { class: "board-note knockout-note", hidden: true });
  let shown = "";
  async function refresh() {
    const listed = await latestKnockout(game, signal);
    element.hidden = !listed;
    if (!listed || JSON.stringify(listed) === shown) return;
    shown = JSON.stringify(listed);
    const { tournament, hidden, winner } = listed;
    const link = el("a", { href: bracketAddress({ game, tournament }) }, tournamentName(listed));
    fill(
      element,
      link,
      hidden ? " is being revealed." : [" was won by ", el("bdi", {}, winner), "."],
    );
  }
  refresh().catch(() => {}); // a later poll tries again
  return { element, refresh };
}
