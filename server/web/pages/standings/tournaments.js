// Says which tournament a page shows, and offers the others.

import { IS_ARCHIVE, look } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { hereWith } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { bracketAddress, isOnShow } from "../knockout/ties.js";
import { badge, count, moment, tournamentName } from "./words.js";

const PAGE_SIZE = 30;

/** @typedef {import("./board.js").Board} Board */

/**
 * @typedef {{tournament: number, state: string, finished_at: string, entrants: number,
 *   winner?: string | null, winner_status?: string | null, kind: string, round?: string | null,
 *   hidden?: boolean, superseded?: boolean, ties_shown: number | null}} Tournament
 */

/**
 * A link to this page for another tournament. It keeps the filters, even as they change.
 * @param {number | null} tournament null for the latest
 * @param {string} label
 * @param {AbortSignal} signal
 */
function tournamentLink(tournament, label, signal) {
  const link = el("a", {}, label);
  function aim() {
    link.href = hereWith({ tournament, page: null });
  }
  addEventListener("address", aim, { signal });
  aim();
  return link;
}

/**
 * @param {Tournament} listed
 * @param {Board} board
 * @param {AbortSignal} signal
 */
function item(listed, board, signal) {
  const { tournament, state, finished_at, entrants, winner, winner_status } = listed;
  const name = tournamentName(listed);
  if (state !== "finished") return el("li", { class: "dim" }, `${name}: ${state}`);
  const { hidden, superseded } = listed;
  const absence = superseded ? "superseded" : "hidden until it is revealed";
  if (!isOnShow(listed)) return el("li", { class: "dim" }, `${name}: ${absence}`);
  const link =
    listed.kind === "knockout"
      ? el("a", { href: bracketAddress({ game: board.game, tournament }) }, name)
      : tournamentLink(tournament, name, signal);
  link.ariaCurrent = tournament === board.tournament ? "true" : null;
  if (superseded) return el("li", {}, link, el("span", { class: "dim" }, " superseded"));
  if (hidden) return el("li", {}, link, el("span", { class: "dim" }, " is being revealed"));
  return el(
    "li",
    {},
    link,
    el(
      "span",
      {},
      " won by ",
      el("bdi", {}, winner),
      winner_status === "disqualified" ? ", since disqualified " : " ",
    ),
    el("span", { class: "dim" }, `${count(entrants, "bot")}, `, moment(finished_at)),
  );
}

/**
 * The list is fetched when it is first opened.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
function archive(board, signal) {
  const list = el("ul");
  const foot = el("div");
  /** @param {number} [before] */
  async function extend(before) {
    fill(foot, el("p", { class: "loading" }, "Loading"));
    try {
      const wanted = { game: board.game, before, limit: PAGE_SIZE };
      /** @type {{tournaments: Tournament[]}} */
      const { tournaments } = await look("tournaments", wanted, signal);
      const items = tournaments.map((listed) => item(listed, board, signal));
      list.append(...items);
      if (before) items[0]?.querySelector("a")?.focus();
      const onclick = () => extend(tournaments[PAGE_SIZE - 1].tournament);
      fill(foot, items.length === PAGE_SIZE && el("button", { type: "button", onclick }, "Older"));
    } catch (error) {
      fill(
        foot,
        errorPanel(error, () => extend(before)),
      );
    }
  }
  const details = el(
    "details",
    { class: "archive", ontoggle: () => details.open && !list.firstChild && extend() },
    el("summary", {}, "All tournaments"),
    el("div", { class: "panel" }, list, foot),
  );
  return details;
}

/**
 * @param {Board} board of a finished tournament
 * @param {AbortSignal} signal
 */
export function tournamentHeading(board, signal) {
  const size = `${count(board.standings.length, "bot")}, ${count(board.matches, "match", "matches")}`;
  const voided = board.voided > 0 && `, ${count(board.voided, "game")} void`;
  const notice = el("span");
  look("leaderboard", { game: board.game }, signal).then(
    (latest) => {
      if (latest.tournament === board.tournament) return;
      const link = tournamentLink(null, "See the latest", signal);
      fill(notice, " This is an earlier tournament. ", link);
    },
    () => {}, // the notice is optional: the tournament list also links to the latest
  );
  const facts = el(
    "p",
    {},
    el("strong", {}, tournamentName(board)),
    board.final && [" ", badge("final", "gold")],
    board.superseded && [" ", badge("superseded", "dim")],
    el("span", { class: "dim" }, " · ", moment(board.finished_at), ` · ${size}`, voided, "."),
    notice,
  );
  return el("div", { class: "tournament" }, facts, !IS_ARCHIVE && archive(board, signal));
}
