// The page on which a bot is written, tried and submitted.

import { look } from "../../api.js";
import { address } from "../../routes.js";
import { recall, remember } from "../../storage.js";
import { el, fill } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { dropSecondClicks } from "../author/dialogs.js";
import { Clock } from "../standings/countdown.js";
import { seatsChoice } from "../standings/fields.js";
import { loadVocabulary } from "./annotations.js";
import { Desk } from "./desk.js";
import { claimDrafts, findDraft, listDrafts, newDraft } from "./drafts.js";
import { loadEditor } from "./editor.js";
import { draftStanding, OwnBots } from "./own_bots.js";
import { createResults } from "./results.js";
import { createToolbar, draftOfBot } from "./toolbar.js";

/** @typedef {import("../../routes.js").Game} Game */

/**
 * What the parts of this page share.
 * @typedef {{game: Game, desk: Desk, bots: OwnBots, opponent: HTMLSelectElement,
 *   seats: HTMLSelectElement}} Bench
 */

/** @param {Game} game */
function introduction(game) {
  /** @type {(page: string, label: string) => Node} */
  const link = (page, label) => el("a", { href: address(["docs", page]) }, label);
  return el(
    "p",
    { class: "dim" },
    ["Read the ", link("tutorial", "tutorial"), ", ", link("bots", "how to write a bot")],
    [" and ", link(game.name, "the rules"), ". Drafts are kept in this browser."],
  );
}

/**
 * Only a match of two seats needs an opponent. House bots fill a larger one.
 * @param {Bench} bench
 * @param {{name: string, status: string}[]} bots
 * @param {() => void} onclick
 */
function tryControls({ game, opponent, seats }, bots, onclick) {
  const key = `koth.company.v1.${game.name}`;
  /** @type {{opponent: string, seats: string}} as they were last chosen in this tab */
  let chosen = recall(key, "sessionStorage") ?? { opponent: "", seats: seats.value };
  const active = bots.filter(({ status }) => status === "active");
  const against = field("Opponent", opponent);
  const excuse = el("p", { class: "dim" }, "There is no bot to try it against yet.");
  const button = el("button", { type: "button", onclick }, "Try it");
  const element = el(
    "div",
    { class: "fields" },
    against,
    seats.length > 1 && field("Seats", seats),
    button,
  );

  function offerOpponents() {
    fill(
      opponent,
      seats.value !== "2" &&
        el("option", { value: "" }, seats.value === "1" ? "Nobody" : "House bots"),
      active.map(({ name }) =>
        el("option", { value: name, selected: name === chosen.opponent }, name),
      ),
    );
    button.disabled = opponent.length === 0;
    element.firstChild?.replaceWith(button.disabled ? excuse : against);
  }
  element.addEventListener("change", ({ target }) => {
    chosen = { opponent: opponent.value, seats: seats.value };
    remember(key, chosen, "sessionStorage");
    if (target === seats) offerOpponents();
  });
  for (const option of seats.options) option.selected ||= option.value === chosen.seats;
  offerOpponents();
  return element;
}

/**
 * @param {HTMLInputElement} name
 * @param {() => void} submit
 */
function submitForm(name, submit) {
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }

  const naming = field("Your bot's name", name);
  const closed = el(
    "p",
    { class: "dim" },
    "Entries have closed, but for those who are signed in and have an extension.",
  );
  const button = el("button", { class: "primary" }, "Submit");
  const element = el("form", { class: "fields", onsubmit }, naming, button);

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    if (button.disabled !== isOpen) return;
    button.disabled = !isOpen;
    fill(element, isOpen ? naming : closed, button);
  }
  return { element, setOpen };
}

/**
 * The draft that the address names, or else the latest, or else one of the account's bot.
 * @param {Bench} bench
 * @param {URLSearchParams} query
 */
function firstDraft(bench, query) {
  const { game } = bench;
  const [bot, id] = [query.get("bot"), query.get("draft")];
  // Another account may have signed in since this address was opened.
  if (bot && (bench.bots.find(bot) || findDraft(game, bot))) return draftOfBot(bench, bot);
  const drafts = listDrafts(game);
  const draft = drafts.find((each) => each.id === id) ?? drafts[0];
  const { foremost } = bench.bots;
  return draft ?? (foremost ? draftOfBot(bench, foremost.name) : newDraft(game));
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, query, signal } = visit;
  const bots = new OwnBots(visit);
  const [entered, status, vocabulary] = await Promise.all([
    look("bots", { game: game.name }, signal),
    look("status", {}, signal),
    loadVocabulary(game.pages, signal),
    loadEditor(),
    bots.refresh(),
  ]);
  claimDrafts();
  addEventListener("session", claimDrafts, { signal });
  const desk = new Desk(visit, vocabulary);
  const opponent = el("select", { name: "opponent" });
  const bench = { game, desk, bots, opponent, seats: seatsChoice(game) };
  const toolbar = createToolbar(bench);
  const standing = draftStanding(bench, signal);
  const results = createResults(bench, status.registration, signal);
  const form = submitForm(desk.name, () => results.submit());
  const clock = new Clock(status, signal);
  clock.watchEntries(game.name, form.setOpen);
  desk.editor.onTry = results.tryDraft;
  desk.open(await firstDraft(bench, query));

  const title = `Write a ${game.title} bot`;
  const content = el(
    "div",
    { class: "author write" },
    el(
      "header",
      {},
      el("h1", {}, title),
      introduction(game),
      clock.countdown(() => [game]),
    ),
    el("div", { class: "desk" }, toolbar, standing, desk.warning, desk.editor.element),
    el(
      "div",
      { class: "write-actions" },
      tryControls(bench, entered.bots, results.tryDraft),
      form.element,
    ),
    results.element,
  );
  return { title, content: dropSecondClicks(content) };
}
