// The matches of a tournament, or of a bot's provisional ranking, filtered and in pages.

import { look } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { fetchBoard } from "../standings/board.js";
import { choice, field } from "../standings/fields.js";
import { tournamentHeading } from "../standings/tournaments.js";
import { badge, botLink, noResults, problem } from "../standings/words.js";

const PAGE_SIZE = 25;

/**
 * @typedef {{match: string, bots: string[], scores: number[], winner: number | null,
 *   forfeits: (string | null)[], played: boolean, reason: string, has_film?: boolean}} Match
 */

/** @typedef {Record<string, string | number | null>} Filter */

/** @type {[string, string][]} */
const OUTCOMES = [
  ["", "Any"],
  ["win", "Won"],
  ["loss", "Lost"],
  ["draw", "Drawn"],
];

/** Beside the score, by the reason that a match counted as it did. */
const REMARKS = new Map([
  ["tie_break", "on a tie-break"],
  ["benched", "counts as a forfeit"],
  ["voided", "counts for nobody"],
]);

/**
 * @param {string} game
 * @param {Match} listed
 * @param {unknown} bot the bot to list first, whichever seat it had
 */
function matchRow(game, listed, bot) {
  const { match, bots, scores, winner, forfeits, played, reason, has_film = true } = listed;
  const seats = bots[1] === bot ? [1, 0] : [0, 1];
  const [first, second] = seats.map((seat) =>
    el(
      "td",
      { class: "side" },
      botLink(game, bots[seat]),
      seat === winner && badge("won", "good"),
      forfeits[seat] && badge(`forfeit: ${forfeits[seat]}`, "bad"),
      reason === "benched" && seat !== winner && badge("benched", "bad"),
    ),
  );
  const score = seats.map((seat) => scores[seat]).join("–");
  const remark = REMARKS.get(reason) ?? (winner === null && "draw");
  const verb = has_film ? "Watch" : "Details";
  const label = `${verb} ${bots[seats[0]]} against ${bots[seats[1]]}, ${score}`;
  const watch = el("a", { href: address([game, "match", match]), "aria-label": label }, verb);
  return el(
    "tr",
    {},
    first,
    el("td", { class: "score" }, played ? score : "not played", remark && el("small", {}, remark)),
    second,
    el("td", { class: "watch" }, played && watch),
  );
}

/**
 * @param {string} game
 * @param {Match[]} matches
 * @param {unknown} bot
 */
function matchTable(game, matches, bot) {
  if (matches.length === 0) return el("p", { class: "empty" }, "No match fits these filters.");
  const headings = Object.entries({
    Bot: "side",
    Score: "score",
    Opponent: "side",
    Replay: "watch",
  });
  const head = headings.map(([text, kind]) => el("th", { scope: "col", class: kind }, text));
  const rows = matches.map((match) => matchRow(game, match, bot));
  return el(
    "table",
    { class: "results match-list" },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, rows),
  );
}

/**
 * The list is updated in place, so that the filters keep the focus. The filter and the page are
 * saved in the browser's history, so that Back from a replay returns to the same page of matches.
 * @param {string} game
 * @param {AbortSignal} signal
 */
function createList(game, signal) {
  const element = el("div", { class: "match-page", tabindex: -1 });
  let requests = 0;

  /**
   * @param {Filter} filter
   * @param {number[]} cursors of each page after the first, up to the one wanted
   */
  async function show(filter, cursors) {
    const request = ++requests;
    signal.throwIfAborted();
    history.replaceState({ cursors }, "", address([game, "matches"], filter));
    element.ariaBusy = "true";
    const wanted = { game, ...filter, voided: 1, cursor: cursors.at(-1), limit: PAGE_SIZE };
    const shown = await look("matches", wanted, signal).then(
      ({ matches, cursor }) => [
        matchTable(game, matches, filter.bot),
        pager(filter, cursors, cursor),
      ],
      problem,
    );
    if (request !== requests) return;
    element.ariaBusy = null;
    fill(element, shown);
  }

  /**
   * @param {Filter} filter
   * @param {number[]} cursors
   * @param {number | null} next
   */
  function pager(filter, cursors, next) {
    /** @type {(label: string, to: number[] | false) => Node} */
    const button = (label, to) => {
      const onclick = () => to && show(filter, to).then(() => element.focus());
      return el("button", { type: "button", disabled: !to, onclick }, label);
    };
    return el(
      "nav",
      { class: "spread", "aria-label": "Pages", hidden: cursors.length === 0 && next === null },
      button("Previous", cursors.length > 0 && cursors.slice(0, -1)),
      el("span", { class: "dim" }, `Page ${cursors.length + 1}`),
      button("Next", next !== null && [...cursors, next]),
    );
  }

  return { element, show };
}

/**
 * @param {import("../../routes.js").Visit} visit
 * @param {Filter} source selects the matches before any filter is applied
 * @param {string[]} names of the bots in them
 */
async function browser({ game, query, signal }, source, names) {
  const sorted = [...names].sort((a, b) => a.localeCompare(b));
  const [bot, opponent] = ["bot", "opponent"].map((key) => {
    const chosen = query.get(key) ?? "";
    const offered = [...new Set(["", ...sorted, chosen])];
    return choice(
      key,
      offered.map((name) => [name, name || "Any"]),
      chosen,
    );
  });
  const outcome = choice("outcome", OUTCOMES, query.get("outcome") ?? "");
  const list = createList(game.name, signal);
  bot.disabled = "provisional" in source;

  /** @param {number[]} cursors */
  function apply(cursors) {
    // A bot cannot be its own opponent, and "win" or "loss" needs a bot to be chosen.
    for (const option of opponent.options)
      option.disabled = !!bot.value && option.value === bot.value;
    for (const option of outcome.options)
      option.disabled = !bot.value && /win|loss/.test(option.value);
    for (const menu of [opponent, outcome]) if (menu.selectedOptions[0].disabled) menu.value = "";
    const chosen = [bot, opponent, outcome].map(({ name, value }) => [name, value || null]);
    return list.show({ ...source, ...Object.fromEntries(chosen) }, cursors);
  }

  await apply(history.state?.cursors ?? []);
  const fields = [field("Bot", bot), field("Opponent", opponent), field("Outcome", outcome)];
  return [el("div", { class: "filters", onchange: () => apply([]) }, fields), list.element];
}

/** @param {import("../../routes.js").Visit} visit */
async function provisionalMatches(visit) {
  const { game, query, signal } = visit;
  const name = query.get("bot");
  if (!name) throw new Error("Provisional matches are one bot's. Open them from its page.");
  /** @type {{bots: {name: string}[]}} */
  const { bots } = await look("bots", { game: game.name }, signal);
  const names = bots.map((bot) => bot.name);
  return [
    el("p", {}, "The matches that gave ", botLink(game.name, name), " its provisional rank."),
    ...(await browser(visit, { provisional: 1 }, names)),
  ];
}

/** @param {import("../../routes.js").Visit} visit */
async function tournamentMatches(visit) {
  const board = await fetchBoard(visit);
  if (board.tournament === null) return noResults(visit.game);
  const names = board.standings.map(({ name }) => name);
  return [
    tournamentHeading(board, "matches", visit.signal),
    ...(await browser(visit, { tournament: board.tournament }, names)),
  ];
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const title = `${visit.game.title} matches`;
  const isProvisional = ["1", "true"].includes(visit.query.get("provisional") ?? "");
  const body = await (isProvisional ? provisionalMatches : tournamentMatches)(visit);
  return { title, content: el("div", { class: "standings" }, el("h1", {}, title), body) };
}
