// Loads a draft from the starter, one of the author's bots or a file, and saves it to a file.

import { act, session } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { errorPanel, field } from "./asking.js";
import { downloadDraft, readDraft } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * @param {import("../../routes.js").Visit} visit
 * @param {{name: string, owner: string}[]} bots all of the game's bots
 * @param {() => Draft} current gives the draft in the editor
 * @param {(draft: Draft) => Draft} swap puts a draft in the editor, and gives the one it replaced
 */
export function createOrigins({ game, signal }, bots, current, swap) {
  const choice = el("select", { name: "origin" });
  const file = el("input", { type: "file", accept: ".lua,.txt", hidden: true });
  const notice = el("div", { role: "status" });

  /**
   * @param {string} origin
   * @param {Promise<Draft>} coming
   */
  async function load(origin, coming) {
    try {
      const replaced = swap(await coming);
      const onclick = () => load("what you had", Promise.resolve(replaced));
      const undo = el("button", { type: "button", onclick }, "Undo");
      fill(notice, el("p", { class: "write-notice" }, `Loaded ${origin}.`, undo));
    } catch (error) {
      fill(notice, errorPanel(error));
    }
  }

  /** @param {string} name empty for the starter */
  function loadBot(name) {
    if (!name) return load("the starter", Promise.resolve({ name, source: game.starter ?? "" }));
    // A GET would return only the source, without the bot's name.
    return load(name, act("source", { game: game.name, name }, { signal }));
  }

  function listBots() {
    const own = bots.filter(({ owner }) => owner === session()?.name);
    const options = own.map(({ name }) => el("option", { value: name }, name));
    fill(choice, el("option", { value: "" }, "The starter"), options);
  }

  /** @param {string} name of a bot that the author has just submitted */
  function offer(name) {
    if (!bots.some((bot) => bot.name === name)) bots.push({ name, owner: session()?.name ?? "" });
    listBots();
  }

  file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) await load(chosen.name, readDraft(chosen));
    file.value = ""; // otherwise choosing the same file again fires no change event
  });
  addEventListener("session", listBots, { signal });
  listBots();

  const controls = el(
    "div",
    { class: "fields" },
    field("Start from", choice),
    el("button", { type: "button", onclick: () => loadBot(choice.value) }, "Load"),
    el("button", { type: "button", onclick: () => file.click() }, "Upload"),
    el("button", { type: "button", onclick: () => downloadDraft(current()) }, "Download"),
    file,
  );
  return { element: el("div", {}, controls, notice), loadBot, offer };
}
