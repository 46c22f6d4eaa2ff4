// Enters files, or a folder of them, under their authors' names.

import { act } from "../../api.js";
import { messageOf } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { button, fileButton } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { count } from "../standings/words.js";
import { decode, gather } from "../write/files.js";

/** @typedef {{path: string, bot: ReturnType<typeof gather>}} Entry */

/**
 * The Lua files that are not hidden, by their paths within the folder that was chosen.
 * @param {File[]} files
 */
function byPath(files) {
  /** @type {[string, File][]} */
  const all = files.map((file) => [
    file.webkitRelativePath.replace(/^.*?\//, "") || file.name,
    file,
  ]);
  const lua = all.filter(([path]) => /\.lua$/i.test(path) && !`/${path}`.includes("/."));
  return new Map(lua.sort(([a], [b]) => a.localeCompare(b)));
}

/**
 * The files at the top or in an author's folder, but for those that another has as a module.
 * @param {File[]} chosen
 * @returns {Promise<{entries: Entry[], skipped: number}>}
 */
async function findEntries(chosen) {
  const files = byPath(chosen);
  /** @param {string} path one at the top with a getActions is a rival's, and nobody's module */
  async function findModule(path) {
    const file = files.get(path);
    const isRival =
      file && !path.includes("/") && (await decode(file)).source.includes("getActions");
    return isRival ? undefined : file;
  }
  const entries = [];
  const modules = new Set();
  for (const [path, file] of files) {
    if (path.split("/").length > 2) continue;
    const bot = gather(file, (module) => findModule(path.replace(/[^/]*$/, "") + module));
    const found = await bot.catch(() => ({ modules: [file] })); // its own row will say why
    if (!found.modules.includes(file)) for (const module of found.modules) modules.add(module);
    entries.push({ path, file, bot });
  }
  const bots = entries.filter(({ file }) => !modules.has(file));
  return { entries: bots, skipped: chosen.length - bots.length - modules.size };
}

/**
 * The server tells from the path whose it is.
 * @param {string} game
 * @param {Entry} entry
 * @param {HTMLElement} outcome
 * @param {boolean} dry_run
 * @returns {Promise<boolean>} whether it is in
 */
async function enter(game, { path, bot }, outcome, dry_run) {
  try {
    const request = { game, path, source: (await bot).source, dry_run };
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
async function plan(game, files, refresh) {
  const { entries, skipped } = await findEntries(files);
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
  async function onChosen(files) {
    const place = el("div", {}, el("p", { class: "loading" }, "Reading"));
    fill(planned, place);
    fill(place, await plan(game.name, files, refresh));
  }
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
