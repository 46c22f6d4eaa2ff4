// The standings of a tournament that is still being played, after its last complete round.

import { el, fill } from "../../viewer/dom.js";
import { tableSoFar } from "./table.js";
import { badge, count, tournamentName } from "./words.js";

/**
 * An element that is empty unless the game has such standings, and a function to update it.
 * @param {string} game
 */
export function standingsSoFar(game) {
  const summary = el("summary");
  const body = el("div");
  const element = el("details", { class: "panel so-far", open: true }, summary, body);
  let shown = "";

  /** @param {import("./progress.js").Status} status */
  function show({ running }) {
    const run = running.findLast((each) => each.game === game && each.so_far);
    element.hidden = !run;
    if (!run?.so_far) return;
    const { rounds, standings } = run.so_far;
    // A tournament that is dealt into tables has no rounds, and counts each match as one.
    const all =
      run.rounds === run.total ? count(run.total, "match", "matches") : count(run.rounds, "round");
    const heading = `${tournamentName(run)}, after ${rounds.toLocaleString("en")} of ${all}`;
    if (heading === shown) return;
    shown = heading;
    fill(summary, heading, badge("so far", "gold"));
    fill(
      body,
      el("p", { class: "dim" }, "These standings will change. They are not the leaderboard."),
      tableSoFar(game, standings),
    );
  }
  return { element, show };
}
