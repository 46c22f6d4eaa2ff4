// Tries a draft in one match, which is shown at once and kept nowhere.

import { act } from "../../api.js";
import { loadReplayModule } from "../../game_modules.js";
import { el } from "../../viewer/dom.js";
import { createViewer } from "../../viewer/viewer.js";
import { counted, faultPanel } from "./faults.js";

/** @typedef {import("./write.js").Bench} Bench */
/** @typedef {import("./write.js").Report} Report */

/**
 * @param {Bench} bench
 * @param {import("./draft.js").Draft} draft
 * @param {string} opponent empty to play alone
 * @returns {Promise<Report>}
 */
export async function spar({ game, editor, signal }, { name, source }, opponent) {
  const asked = {
    game: game.name,
    source,
    name: name || undefined,
    opponent: opponent || undefined,
  };
  const [{ film }, replayModule] = await Promise.all([
    act("try", asked, { signal }),
    loadReplayModule(game.name, signal),
  ]);
  const { forfeit, errors, first_error, skipped, steps } = film.bots[0];
  const fault = forfeit?.message ?? first_error;
  if (forfeit && steps === 0) {
    return { content: faultPanel(editor, "Your bot could not start", fault), fault, isFatal: true };
  }
  const content = el(
    "div",
    {},
    forfeit && faultPanel(editor, `It forfeited at ${game.step_name} ${forfeit.step}`, fault),
    first_error && faultPanel(editor, `${counted(errors, "error")}, starting with`, first_error),
    skipped > 0 && el("p", {}, `It lost ${counted(skipped, "decision")} by using too much fuel.`),
    createViewer(film, replayModule, { signal }),
  );
  return { content, fault };
}
