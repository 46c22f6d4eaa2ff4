// What has gone wrong in the organiser's own games, above whichever section is shown.

import { look } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { count } from "../standings/words.js";

/**
 * @typedef {{game: string, message: string, forfeited: string | null, seed: string,
 *   repeat: string | null, count: number}} Fault
 */

/** @param {Fault} fault */
function describeFault({ game, message, forfeited, seed, repeat, count: times }) {
  const outcome = forfeited
    ? [el("bdi", {}, forfeited), "'s action broke ", game, ", so it forfeited"]
    : [game, " failed"];
  return el(
    "li",
    {},
    el("p", {}, outcome, ` ${count(times, "time")}: `, el("samp", {}, message)),
    el("p", {}, repeat ? ["Repeat it with ", el("code", {}, repeat)] : `The seed was ${seed}.`),
  );
}

/** @param {import("../../routes.js").Visit} visit */
export async function faultsPanel({ games, signal }) {
  if (games.every(({ pages }) => pages !== "own")) return null;
  /** @type {{faults: Fault[]}} */
  const { faults } = await look("faults", {}, signal);
  if (faults.length === 0) return null;
  return el(
    "section",
    { class: "panel faults" },
    el("h2", {}, "Your game has a fault"),
    el("p", {}, "A match in which it fails counts for nobody. Mend its file, and reload."),
    el("ul", {}, faults.map(describeFault)),
  );
}
