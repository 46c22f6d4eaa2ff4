// What is above the editor: the choice of a draft, files, and the draft's history.

import { errorPanel } from "../../errors.js";
import { isSameName } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { button, fileButton } from "../author/dialogs.js";
import { moment } from "../standings/words.js";
import { findDraft, listDrafts, newDraft } from "./drafts.js";
import { downloadDraft } from "./files.js";
import { showHistory } from "./history.js";
import { upload } from "./upload.js";

/** @typedef {import("./drafts.js").Draft} Draft */
/** @typedef {import("./write.js").Bench} Bench */

/**
 * The bot's draft, or else a new one that has the server's source.
 * @param {Bench} bench
 * @param {string} name
 */
export async function draftOfBot({ game, bots }, name) {
  return findDraft(game, name) ?? newDraft(game, await bots.read({ name }));
}

/**
 * @param {Draft} draft
 * @param {Draft[]} drafts
 */
function labelOf(draft, drafts) {
  const hasNamesake = drafts.some(({ id, name }) => id !== draft.id && name === draft.name);
  const time = hasNamesake && draft.editedAt && `, ${moment(draft.editedAt).textContent}`;
  return `${draft.name || "Untitled"}${time || ""}`;
}

/**
 * @param {Bench} bench
 * @param {(load: () => Promise<void>) => void} attempt
 */
function draftMenu(bench, attempt) {
  const { game, desk, bots } = bench;
  /** @type {{label: string, get: () => Draft | Promise<Draft>}[]} */
  let entries = [];
  const menu = el("select", { name: "draft", "aria-label": "The bot to edit", onchange });

  function onchange() {
    const { get } = entries[menu.selectedIndex];
    menu.selectedIndex = 0;
    attempt(async () => desk.open(await get()));
  }

  function list() {
    const drafts = [desk.draft, ...listDrafts(game).filter(({ id }) => id !== desk.draft.id)];
    const others = bots.list.filter(
      (bot) => !drafts.some(({ name }) => isSameName(name, bot.name)),
    );
    entries = [
      ...drafts.map((draft) => ({ label: labelOf(draft, drafts), get: () => draft })),
      ...others.map(({ name }) => ({ label: name, get: () => draftOfBot(bench, name) })),
      { label: "A new bot, from the starter", get: () => newDraft(game) },
    ];
    const options = entries.map(({ label }) => el("option", {}, label));
    fill(menu, options);
  }

  for (const part of [desk, bots]) part.addEventListener("change", list);
  return menu;
}

/** @param {Bench} bench */
export function createToolbar(bench) {
  const { desk } = bench;
  const notice = el("div", { class: "write-notice", role: "status" });

  /** @param {() => Promise<void>} load */
  function attempt(load) {
    load().catch((error) =>
      fill(
        notice,
        errorPanel(error, () => attempt(load)),
      ),
    );
  }

  /** @param {File[]} files */
  const onChosen = (files) =>
    attempt(async () => {
      const what = files.map(({ name }) => name).join(", ");
      await upload(bench, files, what);
      fill(
        notice,
        el("p", {}, `Loaded ${what}, as the draft of `, el("bdi", {}, desk.draft.name), "."),
      );
    });

  desk.addEventListener("change", () => fill(notice));
  const tools = el(
    "div",
    { class: "write-tools" },
    draftMenu(bench, attempt),
    fileButton("Upload", { accept: ".lua,.txt", multiple: true }, onChosen),
    button("Download", () => downloadDraft(desk.draft)),
    button("History", () => showHistory(bench)),
    button("Find", () => desk.editor.search()),
  );
  return el("div", {}, tools, notice);
}
