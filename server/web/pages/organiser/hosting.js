// Enters files, or a folder of them, under their authors' names.

import { act } from "../../api.js";
import { messageOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { button, fileButton } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { count } from "../standings/words.js";
import { readSource } from "../write/files.js";

/** @typedef {{file: File, path: string}} Entry */

/**
 * A file, with its path within the folder that was chosen.
 * @param {File} file
 * @returns {Entry[]} none if it is hidden, is not Lua, or lies deeper than an author's folder
 */
function entryOf(file) {
  const parts = file.webkitRelativePath ? file.webkitRelativePath.split("/").slice(1) : [file.name];
  const isHidden = parts.some((part) => part.startsWith("."));
  const isBot = !isHidden && parts.length <= 2 && /\.lua$/i.test(file.name);
  return isBot ? [{ file, path: parts.join("/") }] : [];
}

/**
 * The server tells from the path whose it is.
 * @param {string} game
 * @param {Entry} entry
 * @param {HTMLElement} outcome
 * @param {boolean} dry_run
 * @returns {Promise<boolean>} whether it is in
 */
async function enter(game, { file, path }, outcome, dry_run) {
  try {
    const request = { game, path, source: await readSource(file), dry_run };
    const { name, owner, version, warnings = [] } = await act("enter", request);
    fill(
      outcome,
      [el("strong", {}, el("bdi", {}, name)), " by ", el("bdi", {}, owner), ". "],
      version && el("span", { class: "good" }, `Entered as version ${version}.`),
      warnings.map((/** @type {string} */ warning) => ` Warning: ${warning}`),
    );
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
  const rows = entries.map(({ path }, index) =>
    el("li", {}, outcomes[index], el("p", { class: "dim" }, path)),
  );
  const foot = el("p", { role: "status" });
  /** @param {boolean} isDryRun */
  async function sendAll(isDryRun) {
    let entered = 0;
    for (const [index, entry] of entries.entries()) {
      fill(foot, `${isDryRun ? "Reading" : "Entering"} ${index + 1} of ${entries.length}`);
      if (await enter(game, entry, outcomes[index], isDryRun)) entered++;
    }
    return entered;
  }
  async function enterAll() {
    const entered = await sendAll(false);
    await refresh();
    fill(foot, `Entered ${entered} of ${count(entries.length, "bot")}.`);
  }
  const skipped = files.length - entries.length;
  const why = "only Lua files at the top, or in an author's folder, are entered";
  sendAll(true).then((fit) =>
    fill(foot, fit > 0 && button(`Enter ${count(fit, "bot")}`, enterAll, "primary")),
  );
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
    el("div", { class: "dim" }, layouts, "A course site's download, unpacked, goes to its people."),
    el(
      "p",
      { class: "actions" },
      fileButton("Choose a folder", { name: "folder", webkitdirectory: true }, onChosen),
      fileButton("Choose files", { name: "files", multiple: true, accept: ".lua" }, onChosen),
    ),
    planned,
  );
}
