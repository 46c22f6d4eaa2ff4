// The author's bots as the server has them, and how the open draft stands to its bot.

import { act, look, session } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { isSameName } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";
import { poll } from "../standings/progress.js";
import { historyOf } from "./drafts.js";

/** @typedef {{id: number, game: string, name: string, version: number, status: string}} Bot */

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
    poll(() => this.refresh(), visit.signal);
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

  /** @param {string} name */
  findInPlay(name) {
    const bot = this.find(name);
    return bot?.status === "active" ? bot : undefined;
  }

  /** The newest of those in play, or else of the others. */
  get foremost() {
    const bots = [...this.list].sort((a, b) => b.id - a.id);
    return bots.find(({ status }) => status === "active") ?? bots.at(0);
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
 * @param {import("./write.js").Bench} bench
 * @param {AbortSignal} signal
 */
export function draftStanding({ game, desk, bots }, signal) {
  const element = el("div", { class: "draft-standing" });
  let turns = 0;
  let shown = "";
  /** @type {{name: string, refusal?: {message: string}}} what the server last said of a name */
  let judged = { name: "" };

  /** @param {string} name */
  async function describe(name) {
    if (name && name !== judged.name)
      judged = { ...(await look("bot_name", { game: game.name, name }, signal)), name };
    if (name && judged.refusal)
      return el("p", { class: "newer" }, `It would be refused: ${judged.refusal.message}.`);
    const bot = bots.find(name);
    if (!bot) return el("p", {}, "Not submitted: it would be a new bot.");
    return compare(desk, bot, (await bots.read(bot)).source);
  }

  async function update() {
    const turn = ++turns;
    const line = await describe(desk.draft.name).catch((error) => errorPanel(error, update));
    const state = `${desk.draft.id} ${desk.draft.name} ${line.textContent}`;
    if (turn !== turns || state === shown) return;
    shown = state;
    fill(element, line);
  }

  desk.addEventListener("change", update);
  bots.addEventListener("change", () => {
    judged = { name: "" };
    update();
  });
  return element;
}
