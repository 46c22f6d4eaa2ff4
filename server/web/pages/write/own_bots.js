// The author's bots as the server has them, and how the open draft stands to its bot.

import { act, look, session } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { isSameName } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";
import { poll } from "../standings/progress.js";
import { historyOf } from "./drafts.js";

/** @typedef {{game: string, name: string, version: number, status: string}} Bot */

/** It sends "change" when the list has changed, here or from a terminal or a team-mate. */
export class OwnBots extends EventTarget {
  #visit;
  /** @type {Map<string, string>} */
  #sources = new Map();
  /** @type {Bot[]} */
  list = [];

  /** @param {import("../../routes.js").Visit} visit */
  constructor(visit) {
    super();
    this.#visit = visit;
    poll(() => this.refresh().then(() => false), visit.signal);
  }

  async refresh() {
    const { game, signal } = this.#visit;
    /** @type {Bot[]} */
    const all = session() ? (await look("account", {}, signal)).bots : [];
    const list = all.filter((bot) => bot.game === game.name);
    if (JSON.stringify(list) === JSON.stringify(this.list)) return;
    this.list = list;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} name */
  find(name) {
    return this.list.find((bot) => isSameName(bot.name, name));
  }

  /**
   * @param {{name: string, version?: number}} bot
   * @returns {Promise<{name: string, version: number, source: string}>}
   */
  async read({ name, version }) {
    const { game, signal } = this.#visit;
    const known = this.#sources.get(`${name} ${version}`);
    if (version && known !== undefined) return { name, version, source: known };
    // A GET would give only the source.
    const reply = await act("source", { game: game.name, name, version }, { signal });
    this.#sources.set(`${reply.name} ${reply.version}`, reply.source);
    return { name: reply.name, version: reply.version, source: reply.source };
  }
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {Bot} bot
 * @param {string} source of the bot's version on the server
 */
function compare(desk, { version, status }, source) {
  const { draft } = desk;
  const state = status === "active" ? "in play" : status;
  if (draft.source === source) return el("p", {}, `This is version ${version}, which is ${state}.`);
  const load = button(`Load version ${version}`, () =>
    desk.replace({ source, version }, `loading version ${version}`),
  );
  if (draft.version === version || historyOf(draft.id).some((earlier) => earlier.source === source))
    return el("p", {}, `Changed since version ${version}, which is ${state}.`, load);
  const kind = version > (draft.version ?? Infinity) ? "a newer" : "another";
  const origin = draft.version ? `version ${draft.version}` : "elsewhere";
  return el(
    "p",
    { class: "newer", role: "alert" },
    `The server has ${kind} version, ${version}. This draft came from ${origin}.`,
    load,
    button("Keep my draft", () => desk.save({ version })),
  );
}

/**
 * A line that keeps itself up to date.
 * @param {import("./desk.js").Desk} desk
 * @param {OwnBots} bots
 * @param {{name: string, owner: string}[]} entered everybody's bots
 */
export function draftStanding(desk, bots, entered) {
  const element = el("div", { class: "draft-standing" });
  let turns = 0;
  let shown = "";
  async function update() {
    const turn = ++turns;
    const bot = bots.find(desk.draft.name);
    const line = await (bot ? describe(bot) : describeNew());
    const state = `${desk.draft.id} ${bot?.name} ${line.textContent}`;
    if (turn !== turns || state === shown) return;
    shown = state;
    fill(element, line);
  }
  function describeNew() {
    const taken = entered.find(({ name }) => isSameName(name, desk.draft.name));
    if (!taken || taken.owner === session()?.name)
      return el("p", {}, "Not submitted: it would be a new bot.");
    return el("p", { class: "newer" }, `The name ${taken.name} belongs to ${taken.owner}.`);
  }
  /** @param {Bot} bot */
  const describe = (bot) =>
    bots.read(bot).then(
      ({ source }) => compare(desk, bot, source),
      (error) => errorPanel(error, update),
    );
  for (const part of [desk, bots]) part.addEventListener("change", update);
  return element;
}
