// Enters files, or a folder of them, under their authors' names.

import { act } from "../../api.js";
import { messageOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { button, fileButton } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { count } from "../standings/words.js";
import { nameFromFile, readSource } from "../write/files.js";

/** @typedef {{file: File, path: string, owner: string, name: string}} Entry */

/**
 * Whose bot a file is, by its path within the folder that was chosen.
 * @param {File} file
 * @returns {Entry[]} none if it is hidden, is not Lua, or lies deeper than an author's folder
 */
function entryOf(file) {
  const parts = file.webkitRelativePath ? file.webkitRelativePath.split("/").slice(1) : [file.name];
  const isHidden = parts.some((part) => part.startsWith("."));
  if (isHidden || parts.length > 2 || !/\.lua$/i.test(file.name)) return [];
  const owner = nameFromFile(parts[0]);
  const name = file.name.toLowerCase() === "bot.lua" ? owner : nameFromFile(file.name);
  return [{ file, path: parts.join("/"), owner, name }];
}

/**
 * @param {string} game
 * @param {Entry} entry
 * @param {HTMLElement} outcome
 * @returns {Promise<boolean>} whether it is in
 */
async function enter(game, { file, owner, name }, outcome) {
  fill(outcome, "On trial");
  try {
    const source = await readSource(file);
    const { version, warnings } = await act("enter", { game, owner, name, source });
    const notes = warnings.map((/** @type {string} */ warning) => ` Warning: ${warning}`);
    fill(outcome, el("span", { class: "good" }, `Entered as version ${version}.`), notes);
    return true;
  } catch (error) {
    fill(outcome, el("span", { class: "bad" }, messageOf(error)));
    return false;
  }
}

/**
 * Shows what would be entered, and does so only when that is confirmed.
 * @param {string} game
 * @param {File[]} files
 * @param {() => Promise<void>} refresh
 */
function plan(game, files, refresh) {
  const entries = files.flatMap(entryOf).sort((a, b) => a.path.localeCompare(b.path));
  const outcomes = entries.map(() => el("p"));
  const rows = entries.map(({ path, owner, name }, index) =>
    el(
      "li",
      {},
      el("strong", {}, el("bdi", {}, name)),
      " by ",
      el("bdi", {}, owner),
      el("p", { class: "dim" }, path),
      outcomes[index],
    ),
  );
  const foot = el("p", { role: "status" });
  async function enterAll() {
    let entered = 0;
    for (const [index, entry] of entries.entries()) {
      fill(foot, `Entering ${index + 1} of ${entries.length}`);
      if (await enter(game, entry, outcomes[index])) entered++;
    }
    await refresh();
    fill(foot, `Entered ${entered} of ${count(entries.length, "bot")}.`);
  }
  const skipped = files.length - entries.length;
  const why = "only Lua files at the top, or in an author's folder, are entered";
  if (entries.length)
    fill(foot, button(`Enter ${count(entries.length, "bot")}`, enterAll, "primary"));
  return [
    el("ul", { class: "plan" }, rows),
    skipped > 0 && el("p", { class: "dim" }, `${count(skipped, "file")} left out: ${why}.`),
    foot,
  ];
}

/**
 * @param {import("../../routes.js").Game} game
 * @param {() => Promise<void>} refresh
 */
export function hostingPanel(game, refresh) {
  const planned = el("div");
  /** @param {File[]} files */
  const onChosen = (files) => fill(planned, plan(game.name, files, refresh));
  const layouts = Object.entries({
    "ada/Viper.lua": " is ada's bot Viper",
    "ada/bot.lua": " is ada's bot ada",
    "Viper.lua": " is Viper's bot Viper",
  }).map(([path, meaning]) => el("div", {}, el("code", {}, path), meaning));
  return panel(
    "Enter bots for others",
    el("div", { class: "dim" }, layouts),
    el(
      "p",
      { class: "actions" },
      fileButton("Choose a folder", { name: "folder", webkitdirectory: true }, onChosen),
      fileButton("Choose files", { name: "files", multiple: true, accept: ".lua" }, onChosen),
    ),
    planned,
  );
}
