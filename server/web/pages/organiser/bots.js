// The organiser's list of a game's bots, and the choice of house bots.

import { act, look } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { askingForm, field } from "../author/asking.js";
import { ask, button, tell } from "../author/dialogs.js";
import { panel, versionList } from "../standings/bot_parts.js";
import { changeWatcher, poll } from "../standings/progress.js";
import { badge, botLink, count } from "../standings/words.js";
import { actOnMarks } from "./affected.js";
import { row, searchBox, textInput } from "./controls.js";
import { exportPanel } from "./export.js";
import { hostingPanel } from "./hosting.js";

/** The owner of the bots that come with koth. */
const HOUSE = "house";

/** @typedef {import("../author/account.js").Bot & {owner: string}} Bot */
/** @typedef {() => Promise<void>} Refresh */

/**
 * @param {Bot} listed
 * @param {AbortSignal} signal
 */
async function showSource({ game, name }, signal) {
  /** @type {import("../standings/bot_parts.js").Bot} */
  const bot = await look("bot", { game, name }, signal);
  const [versions] = versionList(bot, signal);
  const dialog = tell(`${name}, by ${bot.owner}`, versions);
  dialog.classList.add("wide");
  versions.querySelector("details:has(.badge)")?.setAttribute("open", "");
}

/**
 * @param {Bot} bot
 * @param {Refresh} refresh
 */
function rename({ game, name }, refresh) {
  const to = textInput("to", name);
  const text = "The new name shows in earlier leaderboards too.";
  ask({ title: `Rename ${name}`, text, verb: "Rename", fields: [field("New name", to)] }, () =>
    act("rename", { game, name, to: to.value.trim() }).then(refresh),
  );
  to.select();
}

/**
 * @param {Bot} bot
 * @param {Refresh} refresh
 */
function disqualify({ game, name }, refresh) {
  const reason = textInput("reason");
  const fields = [field("Reason, which everybody can read", reason)];
  const text =
    "It is left out of later tournaments. To take it out of a finished one, recount that.";
  ask({ title: `Disqualify ${name}?`, text, verb: "Disqualify", fields }, () =>
    actOnMarks("disqualify", { game, name, reason: reason.value.trim() }, refresh),
  );
}

/**
 * @param {Bot} bot
 * @param {Refresh} refresh
 * @param {AbortSignal} signal
 */
function botRow(bot, refresh, signal) {
  const { game, name, owner, version, status, reason } = bot;
  const facts = [el("bdi", {}, owner), `version ${version}`, reason];
  return row(
    [
      botLink(game, name),
      status !== "active" && badge(status, "bad"),
      el(
        "p",
        { class: "facts" },
        facts.map((fact) => fact && el("span", {}, fact)),
      ),
    ],
    [
      button("Source", () => showSource(bot, signal)),
      owner !== HOUSE && button("Rename", () => rename(bot, refresh)),
      status === "disqualified"
        ? button("Reinstate", () => actOnMarks("reinstate", { game, name }, refresh))
        : button("Disqualify", () => disqualify(bot, refresh)),
    ],
  );
}

/**
 * @param {string} game
 * @param {Refresh} refresh
 */
async function housePanel(game, refresh) {
  /** @type {{house: {name: string, status: string | null}[]}} */
  const { house } = await act("house", { game });
  if (house.length === 0) return null;
  const boxes = house.map(({ name, status }) =>
    el("input", { type: "checkbox", name: "house", value: name, checked: status === "active" }),
  );
  const labels = boxes.map((box) => el("label", {}, box, box.value));
  const outcome = el("p", { role: "status" });
  const form = askingForm(
    [el("div", { class: "ticks" }, labels)],
    el("button", {}, "Save"),
    async () => {
      fill(outcome);
      const names = boxes.filter(({ checked }) => checked).map(({ value }) => value);
      await act("house", { game, names });
      await refresh();
      fill(outcome, `Saved: ${count(names.length, "house bot")} in play.`);
    },
  );
  return panel("House bots that play", form, outcome);
}

/** @type {import("./organiser.js").Section} */
export async function botsSection({ game, query, signal }) {
  /** @type {Bot[]} */
  let bots = [];
  const list = el("div", { class: "bots" });
  const search = searchBox(query, draw);
  const hasChanged = changeWatcher();

  function draw() {
    const shown = bots.filter(({ name, owner, status }) => search.finds([name, owner, status]));
    const none = bots.length ? "No bot fits this search." : "None yet.";
    const rows = shown.map((bot) => botRow(bot, refresh, signal));
    fill(list, rows.length ? el("ul", {}, rows) : el("p", { class: "empty" }, none));
  }

  async function refresh() {
    ({ bots } = await look("bots", { game: game.name }, signal));
    bots.sort((a, b) => Number(a.owner === HOUSE) - Number(b.owner === HOUSE));
    if (hasChanged(bots)) draw();
  }

  const [house] = await Promise.all([housePanel(game.name, refresh), refresh()]);
  poll(refresh, signal);
  const tools = el(
    "div",
    { class: "stack" },
    hostingPanel(game, refresh),
    house,
    exportPanel(signal),
  );
  const entered = panel(`${game.title} bots`, field("Search", search.input), list);
  return [el("div", { class: "sides tools-first" }, entered, tools)];
}
