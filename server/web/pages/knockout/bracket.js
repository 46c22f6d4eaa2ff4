// A knock-out's page: the latest, or an earlier one. It follows the ties as they are revealed.

import { IS_ARCHIVE, look } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { dropSecondClicks } from "../author/dialogs.js";
import { poll } from "../standings/progress.js";
import { moment } from "../standings/words.js";
import { drawBracket } from "./drawing.js";
import { headline, knockoutName } from "./heading.js";
import { layOut } from "./layout.js";
import { revealControl } from "./revealing.js";
import { countRevealed, isKnockout, latestKnockout } from "./ties.js";

/** A bracket that does not fit its room runs from left to right, and scrolls. */
const ROOMS = { wide: { columns: 9, rows: 24 }, narrow: { columns: 0, rows: 0 } };
const wideWindow = matchMedia("(min-width: 70rem)");

/** @typedef {import("../standings/board.js").Board} Board */

/**
 * @param {import("../../routes.js").Visit} visit
 * @returns {Promise<Board | null>}
 */
async function fetchKnockout({ game, query, signal }) {
  const tournament =
    query.get("tournament") || (await latestKnockout(game.name, signal))?.tournament;
  if (!tournament && !IS_ARCHIVE) return null;
  return look("leaderboard", { game: game.name, tournament }, signal);
}

/**
 * @param {Board} board
 * @param {import("./ties.js").Tie[]} ties
 */
function describe(board, ties) {
  const { game, tournament, seeded_by, superseded, finished_at } = board;
  const shown = countRevealed(ties);
  /** @type {(label: string, page: string, number?: number | null) => Node} */
  const link = (label, page, number) =>
    el("a", { href: address([game, page], { tournament: number }) }, label);
  return [
    el("strong", {}, knockoutName(board)),
    superseded && " (superseded)",
    " · ",
    shown < ties.length ? `${shown} of ${ties.length} ties revealed` : moment(finished_at),
    " · ",
    link("The standings that seeded it", "leaderboard", seeded_by),
    ...(isKnockout(board) && shown > 0
      ? [" · ", link("All its matches", "matches", tournament)]
      : []),
  ];
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, signal } = visit;
  const facts = el("p", { class: "dim" });
  const news = el("div", { role: "status" });
  const frame = el("div", { class: "bracket-frame", tabindex: 0 });
  const control = revealControl(refresh, signal);
  let board = await fetchKnockout(visit);

  /** @param {boolean} [hasMoved] whether the last tie has just been revealed */
  function draw(hasMoved = false) {
    const ties = board?.bracket;
    if (!board || !ties)
      return fill(frame, el("p", { class: "empty" }, "There is no knock-out to show."));
    const shown = countRevealed(ties);
    const layout = layOut(ties, wideWindow.matches ? ROOMS.wide : ROOMS.narrow);
    fill(facts, describe(board, ties));
    fill(news, headline(ties, shown));
    fill(
      frame,
      drawBracket(layout, { knockout: board, next: shown + 1, moved: hasMoved ? shown : 0 }),
    );
    frame.querySelector(".moved")?.scrollIntoView({ block: "nearest", inline: "start" });
    return control.offer(shown < ties.length ? { tournament: board.tournament, shown } : null);
  }

  async function refresh() {
    const latest = await fetchKnockout(visit);
    const [before, after] = [board, latest].map((each) => countRevealed(each?.bracket ?? []));
    const isSame = latest?.tournament === board?.tournament;
    // A poll's answer may be older than the one that followed a press of the button.
    if (JSON.stringify(latest) !== JSON.stringify(board) && !(isSame && after < before)) {
      board = latest;
      draw(isSame && after > before);
    }
    return after < (latest?.bracket?.length ?? 0);
  }

  draw();
  wideWindow.addEventListener("change", () => draw(), { signal });
  if (!IS_ARCHIVE) poll(refresh, signal);
  const title = `${game.title} knock-out`;
  const parts = [el("h1", {}, title), facts, news, frame, control.element];
  const content = el("div", { class: "standings knockout" }, parts);
  return { title, content: dropSecondClicks(content) };
}
