// The page on which a bot is written, tried and submitted.

import { look } from "../../api.js";
import { address } from "../../routes.js";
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
function tryControls({ opponent, seats }, bots, onclick) {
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
    const chosen = opponent.value;
    fill(
      opponent,
      seats.value !== "2" &&
        el("option", { value: "" }, seats.value === "1" ? "Nobody" : "House bots"),
      active.map(({ name }) => el("option", { value: name, selected: name === chosen }, name)),
    );
    button.disabled = opponent.length === 0;
    element.firstChild?.replaceWith(button.disabled ? excuse : against);
  }
  seats.addEventListener("change", offerOpponents);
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
 * The draft that the address names, or else the latest.
 * @param {Bench} bench
 * @param {URLSearchParams} query
 */
function firstDraft(bench, query) {
  const { game } = bench;
  const [bot, id] = [query.get("bot"), query.get("draft")];
  // Another account may have signed in since this address was opened.
  if (bot && (bench.bots.find(bot) || findDraft(game, bot))) return draftOfBot(bench, bot);
  const drafts = listDrafts(game);
  return drafts.find((draft) => draft.id === id) ?? drafts[0] ?? newDraft(game);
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
  const standing = draftStanding(desk, bots, entered.bots);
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
