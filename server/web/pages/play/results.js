// What is under a game: the person's best, and the ways to watch and save the last finished game.

import { act } from "../../api.js";
import { messageOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { bestOf, recordResult, showBest } from "./best.js";

/**
 * @param {string} game
 * @param {import("../../game_modules.js").CardModule} card
 * @param {(film: import("../../viewer/film.js").Film, seat: number) => void} showFilm
 * @param {AbortSignal} signal
 */
export function createResults(game, card, showFilm, signal) {
  const element = el("div", { class: "results" }, showBest(game, card));
  let file = "";
  signal.addEventListener("abort", () => URL.revokeObjectURL(file));

  /**
   * @param {import("../../live/live.js").Ending} ending
   * @param {number} seat
   */
  function record(ending, seat) {
    if (ending.error !== null) return;
    const isNewBest = recordResult(game, [ending.scores[seat], ...ending.tie_breaks[seat]]);
    const bytes = Uint8Array.from(atob(ending.replay), (byte) => byte.charCodeAt(0));
    URL.revokeObjectURL(file);
    file = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    const save = el(
      "a",
      { class: "button", href: file, download: `${game}.koth` },
      "Save the replay",
    );
    fill(
      element,
      showBest(game, card, isNewBest),
      watchButton(ending.replay, (film) => showFilm(film, seat), signal),
      save,
    );
    // On a phone, a scroll would move the result away, and a button under the player's thumb.
    if (matchMedia("(hover)").matches) element.scrollIntoView({ block: "nearest" });
  }

  return { element, record, best: () => bestOf(game) };
}

/**
 * @param {string} replay in base64
 * @param {(film: import("../../viewer/film.js").Film) => void} showFilm
 * @param {AbortSignal} signal
 */
function watchButton(replay, showFilm, signal) {
  const problem = el("p", { role: "alert" });
  const onclick = async () => {
    button.disabled = true;
    problem.remove();
    try {
      showFilm((await act("film", { replay }, { signal })).film);
    } catch (error) {
      const message = messageOf(error);
      button.parentElement?.append(fill(problem, `It cannot be shown: ${message}`));
    }
    button.disabled = false;
  };
  const button = el("button", { class: "watch", onclick }, "Watch again");
  return button;
}
