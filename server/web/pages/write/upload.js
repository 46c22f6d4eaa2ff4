// Takes uploaded files into a draft: a bot, its modules, or both.

import { joinModule, splitFiles } from "../../source_files.js";
import { findDraft, newDraft } from "./drafts.js";
import { gather, nameOfUpload } from "./files.js";

/** @typedef {import("./drafts.js").Draft} Draft */

/**
 * A browser does not tell a chosen file's folder, so a module goes by its own name. One that was
 * not chosen comes from `earlier`.
 * @param {File} main
 * @param {File[]} chosen
 * @param {string} earlier a source
 */
async function assemble(main, chosen, earlier) {
  const kept = splitFiles(earlier);
  const bot = await gather(main, (path) => {
    const text = kept.find((file) => file.path === path)?.text;
    const fresh = chosen.find((file) => file !== main && `/${path}`.endsWith(`/${file.name}`));
    return fresh ?? (text === undefined ? undefined : new File([text], path));
  });
  const twice = bot.modules.find((file, index) => bot.modules.indexOf(file) !== index);
  if (twice) throw new Error(`Several modules are called ${twice.name}: paste it into its place.`);
  return bot;
}

/**
 * The draft's source with these in place of its modules, if all of them are that.
 * @param {Draft} draft
 * @param {File[]} chosen
 */
async function withModules({ source: earlier }, chosen) {
  if (!earlier.includes("require")) return null;
  const [main, ...others] = splitFiles(earlier);
  const { source, modules } = await assemble(new File([main.text], "The draft"), chosen, earlier);
  if (!chosen.every((file) => modules.includes(file))) return null;
  const taken = splitFiles(source).map(({ path }) => path);
  return others.filter(({ path }) => !taken.includes(path)).reduce(joinModule, source);
}

/**
 * The one that has all the others as its modules.
 * @param {File[]} chosen
 */
async function findMain(chosen) {
  for (const main of chosen) {
    const { modules } = chosen.length > 1 ? await assemble(main, chosen, "") : { modules: chosen };
    if (chosen.every((file) => file === main || modules.includes(file))) return main;
  }
  throw new Error("None of these files requires all the others: choose one bot, and its modules.");
}

/**
 * A bot goes to the draft that it is named after, and modules alone to the one that is open.
 * @param {import("./write.js").Bench} bench
 * @param {File[]} chosen
 * @param {string} what they are called
 */
export async function upload({ game, desk, bots }, chosen, what) {
  const open = desk.draft;
  const amended = await withModules(open, chosen);
  if (amended !== null) {
    if (desk.draft.source !== open.source) throw new Error("The draft has changed meanwhile.");
    desk.replace({ source: amended }, `uploading ${what}`);
    return;
  }
  const main = await findMain(chosen);
  const named = await nameOfUpload(game.name, main);
  const { name = named, version = null } = bots.find(named) ?? {};
  const draft = findDraft(game, name);
  const earlier = draft ?? (version === null ? null : await bots.read({ name }));
  const { source } = await assemble(main, chosen, earlier?.source ?? "");
  desk.open(draft ?? newDraft(game, { name, version, source }));
  desk.replace({ source }, `uploading ${what}`);
}
