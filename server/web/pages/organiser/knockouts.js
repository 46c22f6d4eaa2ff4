// The organiser starts a knock-out, and reveals its ties.

import { act } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { ask, button } from "../author/dialogs.js";
import { revealNext } from "../knockout/revealing.js";
import { tournamentName } from "../standings/words.js";

const SIZES = { min: 2, max: 128, value: 8 };

/** @typedef {import("../standings/tournaments.js").Tournament} Tournament */
/** @typedef {() => Promise<unknown>} Refresh */

/**
 * @param {string} game
 * @param {Refresh} refresh
 */
export function startKnockout(game, refresh) {
  const text = "It is seeded from the latest leaderboard, and changes no standing and no mark.";
  const size = el("input", { type: "number", name: "knockout", required: true, ...SIZES });
  const box = el("input", { type: "checkbox", name: "hidden", checked: true });
  const label = el("label", {}, box, "Reveal a tie at a time");
  const details = [el("p", { class: "ticks" }, label)];
  const fields = [field("How many of the best bots", size)];
  ask({ title: "Run a knock-out?", text, details, fields, verb: "Run it" }, () =>
    act("run", { game, knockout: size.valueAsNumber, hidden: box.checked }).then(refresh),
  );
}

/**
 * @param {Tournament} listed whose draw is on show
 * @param {Refresh} refresh
 */
export function knockoutActions(listed, refresh) {
  const { tournament, ties_shown } = listed;
  const next = () => revealNext({ tournament, shown: ties_shown ?? 0 }).then(refresh);
  function rest() {
    const title = `Reveal the rest of ${tournamentName(listed)}?`;
    const text = "Its champion becomes public at once. This cannot be undone.";
    ask({ title, text, verb: "Reveal", isFinal: true }, () =>
      act("reveal", { tournament, ties: SIZES.max }).then(refresh),
    );
  }
  return [button("Reveal the next tie", next, "primary"), button("Reveal the rest", rest)];
}
