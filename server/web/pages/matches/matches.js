// The matches of a tournament, or of a bot's provisional ranking, filtered and in pages.

import { look } from "../../api.js";
import { errorPanel, Refusal } from "../../errors.js";
import { amendAddress } from "../../navigation.js";
import { address, isSameName } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { createPlaces, shortScore } from "../../viewer/places.js";
import { knockoutHeading } from "../knockout/heading.js";
import { isKnockout } from "../knockout/ties.js";
import { fetchBoard } from "../standings/board.js";
import { choice, field } from "../standings/fields.js";
import { followBoard, followBots } from "../standings/following.js";
import { tournamentHeading } from "../standings/tournaments.js";
import { badge, botLink, noResults } from "../standings/words.js";

const PAGE_SIZE = 25;
/** The API lists at most 500 matches at a time. */
const MOST_PAGES_AT_ONCE = 20;
const PLACES_LISTED = 3;

/**
 * @typedef {{match: string, bots: string[], scores: number[], winner: number | null,
 *   forfeits: (string | null)[], played: boolean, reason: string, has_film?: boolean,
 *   places?: (number | null)[]}} Match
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
 * @param {Filter} filter whose bot is listed first, and opponent second, whichever seats they had
 */
function matchRow(game, listed, { bot, opponent }) {
  const { match, bots, scores, winner, forfeits, played, reason, has_film = true } = listed;
  const seats = bots[1] === bot || bots[0] === opponent ? [1, 0] : [0, 1];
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
  const score = seats.map((seat) => shortScore(scores[seat])).join("–");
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
 * For a match of more than two seats.
 * @param {string} game
 * @param {Match} listed
 * @param {Filter} filter whose bot and opponent are listed, whichever places they took
 */
function placesRow(game, listed, { bot, opponent }) {
  const { match, scores, places, forfeits, played, reason, has_film = true } = listed;
  const bots = listed.bots.map((name, seat) => ({ name, forfeit: forfeits[seat] }));
  const list = createPlaces(played ? { bots, places, scores } : { bots }, {
    most: PLACES_LISTED,
    isMarked: (name) => name === bot || name === opponent,
    linkOf: (name, seat) => places?.[seat] !== null && address([game, "bot", name]),
  });
  const verb = has_film ? "Watch" : "Details";
  const href = address([game, "match", match], { bot });
  const watch = el("a", { href, "aria-label": `${verb} match ${match}` }, verb);
  return el(
    "tr",
    {},
    el(
      "td",
      { class: "lineup" },
      list,
      reason === "voided" && el("small", {}, REMARKS.get(reason)),
    ),
    el("td", { class: "watch" }, played ? watch : "not played"),
  );
}

/** @param {Filter} filter */
function explainOutcome({ bot, opponent, outcome }) {
  if (!outcome) return null;
  const words =
    bot && opponent
      ? "The outcome is between these two: the one with the better place has won."
      : "A win is first place alone, and a draw is a share of it.";
  return el("caption", { class: "dim" }, words);
}

/**
 * @param {string} game
 * @param {Match[]} matches
 * @param {Filter} filter
 */
function matchTable(game, matches, filter) {
  if (matches.length === 0) return el("p", { class: "empty" }, "No match fits these filters.");
  const hasPlaces = matches.some(({ places }) => places);
  const columns = hasPlaces
    ? { "Places and scores": "lineup" }
    : { Bot: "side", Score: "score", Opponent: "side" };
  const headings = Object.entries({ ...columns, Replay: "watch" });
  const head = headings.map(([text, kind]) => el("th", { scope: "col", class: kind }, text));
  const rows = matches.map((match) => (hasPlaces ? placesRow : matchRow)(game, match, filter));
  return el(
    "table",
    { class: "results match-list" },
    hasPlaces && explainOutcome(filter),
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, rows),
  );
}

/**
 * Gives a function that fetches a page by its number. Past the end, it gives the last.
 * @param {string} game
 * @param {Filter} filter
 * @param {AbortSignal} signal
 */
function createPages(game, filter, signal) {
  /** @type {Map<number, number | undefined>} the cursors at which pages start */
  const starts = new Map([[1, undefined]]);
  /** @param {number} wanted */
  return async (wanted) => {
    let page = Math.max(...[...starts.keys()].filter((known) => known <= wanted));
    for (;;) {
      const span = Math.max(1, Math.min(wanted - page, MOST_PAGES_AT_ONCE));
      const asked = {
        game,
        ...filter,
        voided: 1,
        cursor: starts.get(page),
        limit: span * PAGE_SIZE,
      };
      /** @type {{matches: Match[], cursor: number | null}} */
      const { matches, cursor } = await look("matches", asked, signal);
      if (cursor !== null) starts.set(page + span, cursor);
      if (cursor === null || page === wanted) {
        const skipped = Math.max(0, Math.ceil(matches.length / PAGE_SIZE) - 1);
        return {
          page: page + skipped,
          matches: matches.slice(skipped * PAGE_SIZE),
          hasNext: cursor !== null,
        };
      }
      page += span;
    }
  };
}

/**
 * The list is updated in place, so that the filters keep the focus. The address follows it.
 * @param {string} game
 * @param {AbortSignal} signal
 */
function createList(game, signal) {
  const element = el("div", { class: "match-page", tabindex: -1 });
  let requests = 0;

  /**
   * @param {Filter} filter
   * @param {number} wanted the page
   */
  async function show(filter, wanted, fetchPage = createPages(game, filter, signal)) {
    const request = ++requests;
    signal.throwIfAborted();
    /** @param {number} page */
    async function turnTo(page) {
      await show(filter, page, fetchPage);
      element.focus({ preventScroll: true });
      if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    }
    element.ariaBusy = "true";
    const { page, shown } = await fetchPage(wanted).then(
      ({ page, matches, hasNext }) => ({
        page,
        shown: [matchTable(game, matches, filter), pager(page, hasNext, turnTo)],
      }),
      (error) => ({ page: wanted, shown: [errorPanel(error, () => turnTo(wanted))] }),
    );
    if (request !== requests || signal.aborted) return;
    amendAddress(address([game, "matches"], { ...filter, page: page > 1 ? page : null }));
    element.ariaBusy = null;
    fill(element, shown);
  }

  return { element, show };
}

/**
 * @param {number} page
 * @param {boolean} hasNext
 * @param {(page: number) => void} turnTo
 */
function pager(page, hasNext, turnTo) {
  /** @type {(label: string, to: number, disabled: boolean) => Node} */
  const button = (label, to, disabled) =>
    el("button", { type: "button", disabled, onclick: () => turnTo(to) }, label);
  return el(
    "nav",
    { class: "spread", "aria-label": "Pages", hidden: page === 1 && !hasNext },
    button("Previous", page - 1, page === 1),
    el("span", { class: "dim" }, `Page ${page}`),
    button("Next", page + 1, !hasNext),
  );
}

/**
 * @param {import("../../routes.js").Visit} visit
 * @param {Filter} source selects the matches before any filter is applied
 * @param {string[]} names of the bots in them
 */
async function browser({ game, query, signal }, source, names) {
  const sorted = [...names].sort((a, b) => a.localeCompare(b));
  const [bot, opponent] = ["bot", "opponent"].map((key) => {
    const given = query.get(key) ?? "";
    const chosen = names.find((name) => isSameName(name, given)) ?? given;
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

  /** @param {number} page */
  function apply(page) {
    // A bot cannot be its own opponent, and "win" or "loss" needs a bot to be chosen.
    for (const option of opponent.options)
      option.disabled = !!bot.value && option.value === bot.value;
    for (const option of outcome.options)
      option.disabled = !bot.value && /win|loss/.test(option.value);
    for (const menu of [opponent, outcome]) if (menu.selectedOptions[0].disabled) menu.value = "";
    const chosen = [bot, opponent, outcome].map(({ name, value }) => [name, value || null]);
    return list.show({ ...source, ...Object.fromEntries(chosen) }, page);
  }

  await apply(Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1));
  const fields = [field("Bot", bot), field("Opponent", opponent), field("Outcome", outcome)];
  return [el("div", { class: "filters", onchange: () => apply(1) }, fields), list.element];
}

/** @param {import("../../routes.js").Visit} visit */
async function provisionalMatches(visit) {
  const { game, query, signal } = visit;
  const name = query.get("bot");
  if (!name) throw new Error("Provisional matches are one bot's. Open them from its page.");
  /** @type {{bots: {name: string}[]}} */
  const { bots } = await look("bots", { game: game.name }, signal);
  const names = bots.map((bot) => bot.name);
  await followBots(visit, names);
  return [
    el("p", {}, "The matches that gave ", botLink(game.name, name), " its provisional rank."),
    ...(await browser(visit, { provisional: 1 }, names)),
  ];
}

/**
 * @param {import("../../routes.js").Visit} visit
 * @param {import("../standings/board.js").Board} board
 * @param {string | null} wanted the number of a tie, or null for all that have been revealed
 */
async function knockoutMatches(visit, board, wanted) {
  const { tournament, bracket = [] } = board;
  const tie = bracket.find(({ tie }) => String(tie) === wanted);
  if (wanted && !tie) throw new Error(`Tournament ${tournament} has no tie ${wanted}.`);
  if (tie && !tie.winner) throw new Refusal("hidden", "That tie has not been revealed.");
  const names = (tie ? [tie] : bracket).flatMap(({ bots }) => bots.flatMap((name) => name ?? []));
  return [
    knockoutHeading(board, tie),
    ...(await browser(visit, { tournament, tie: wanted }, names)),
  ];
}

/** @param {import("../../routes.js").Visit} visit */
async function tournamentMatches(visit) {
  const board = await fetchBoard(visit);
  await followBoard(visit, board, { isPinned: true });
  if (board.tournament === null) return noResults(visit.game);
  const wanted = visit.query.get("tie");
  if (wanted || isKnockout(board)) return knockoutMatches(visit, board, wanted);
  const names = board.standings.map(({ name }) => name);
  return [
    tournamentHeading(board, visit.signal),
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
