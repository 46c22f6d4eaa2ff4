// Tries a draft in one match, which is shown at once and kept nowhere.

import { act } from "../../api.js";
import { codeOf } from "../../errors.js";
import { loadReplayModule } from "../../game_modules.js";
import { el } from "../../viewer/dom.js";
import { createVerdict } from "../../viewer/verdict.js";
import { createViewer } from "../../viewer/viewer.js";
import { reportCheck } from "./findings.js";

/**
 * @param {import("./drafts.js").Draft} draft
 * @param {{opponent: string, seats: number}} company with no opponent, it plays alone or house bots
 * @param {boolean} film
 * @param {AbortSignal} signal
 */
export function playDraft({ game, name, source }, { opponent, seats }, film, signal) {
  const asked = { game, source, name: name || undefined, opponent: opponent || undefined };
  return act("try", { ...asked, seats, film, check: true }, { signal });
}

/**
 * A match that has been played. `step` is where its replay was left, once it has been shown.
 * @typedef {{source: string, check: import("./findings.js").Check, step?: number,
 *   match: import("../../viewer/film.js").Match, film?: import("../../viewer/film.js").Film}} Try
 */

/**
 * @param {import("./write.js").Bench} bench
 * @param {import("./drafts.js").Draft} draft
 * @param {AbortSignal} signal
 * @returns {Promise<Try>}
 */
export async function spar({ opponent, seats }, draft, signal) {
  const company = { opponent: opponent.value, seats: Number(seats.value) };
  /** @param {unknown} error */
  function playUnfilmed(error) {
    if (codeOf(error) !== "too_large") throw error;
    return playDraft(draft, company, false, signal);
  }
  const { film, match, check } = await playDraft(draft, company, true, signal).catch(playUnfilmed);
  return { source: draft.source, film, match, check };
}

/**
 * @param {import("./write.js").Bench} bench
 * @param {Try} tried
 * @param {AbortSignal} signal
 */
export async function showTry({ game, desk }, tried, signal) {
  const { source, film, match, check, step: startAt } = tried;
  const replayModule = await loadReplayModule(game.pages, signal);
  signal.throwIfAborted();
  const findings = reportCheck(desk.editor, source, check, startAt === undefined);
  tried.step ??= 0;
  if (check.decisions === 0) return findings;
  /** @type {import("../../viewer/places.js").Manner} */
  const places = { isMarked: (_, seat) => seat === 0 };
  /** @param {number} step */
  const onStep = (step) => Object.assign(tried, { step });
  if (film)
    return [...findings, createViewer(film, replayModule, { signal, places, startAt, onStep })];
  const excuse = el("p", { class: "dim" }, "The match is too long to show.");
  return [...findings, excuse, createVerdict(match, game.step_name, places)];
}
