// What is under a game: the person's best, and the ways to watch and save the last finished game.

import { act } from "../../api.js";
import { messageOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { bestOf, recordResult, resultOf, showBest } from "./best.js";

/** @typedef {import("../../live/live.js").Live} Live */

/**
 * @param {string} game
 * @param {import("../../game_modules.js").CardModule} card
 * @param {(film: import("../../viewer/film.js").Film, seat: number) => void} showFilm
 * @param {AbortSignal} signal
 */
export function createResults(game, card, showFilm, signal) {
  const element = el("div", { class: "results" });
  const watch = el("button", { class: "watch", onclick: watchAgain }, "Watch again");
  const save = el("a", { class: "button", download: `${game}.koth` }, "Save the replay");
  const problem = el("p", { role: "alert" });
  /** @type {{replay: string, seat: number} | undefined} */
  let finished;
  let isPlaying = false;
  signal.addEventListener("abort", () => URL.revokeObjectURL(save.href));

  /** @param {number[] | null} [earlier] as for `showBest` */
  function show(earlier) {
    // The replay takes the game's place on the page, which would end one that is going on.
    watch.disabled = isPlaying;
    fill(element, showBest(game, card, earlier), finished && [watch, save]);
  }

  async function watchAgain() {
    if (!finished) return;
    const { replay, seat } = finished;
    watch.disabled = true;
    problem.remove();
    try {
      const { film } = await act("film", { replay }, { signal });
      if (!isPlaying) showFilm(film, seat);
    } catch (error) {
      element.append(fill(problem, `It cannot be shown: ${messageOf(error)}`));
    }
    watch.disabled = isPlaying;
  }

  /**
   * @param {string} replay in base64
   * @param {number} seat
   */
  function keepReplay(replay, seat) {
    finished = { replay, seat };
    const bytes = Uint8Array.from(atob(replay), (byte) => byte.charCodeAt(0));
    URL.revokeObjectURL(save.href);
    save.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  }

  /** @param {Live} live which has ended, or been abandoned */
  function record(live) {
    const { ending, seat } = live;
    const [earlier, result] = [bestOf(game), resultOf(live, card)];
    if (result) recordResult(game, result);
    const isFinished = ending?.error === null;
    if (isFinished) keepReplay(ending.replay, seat);
    isPlaying = false;
    show(earlier);
    // On a phone, a scroll would move the result away, and a button under the player's thumb.
    if (isFinished && matchMedia("(hover)").matches) element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Live} live which has just started */
  function follow(live) {
    isPlaying = true;
    show();
    live.signal.addEventListener("abort", () => record(live));
  }

  show();
  return { element, follow, best: () => bestOf(game) };
}
