// A bot's source from files on the visitor's computer, and to one.

import { act, look } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { isPassing, messageOf } from "../../errors.js";
import { joinModule, splitFiles } from "../../source_files.js";

/** No server takes more in a request, and the browser would be long about reading it. */
const LARGEST_FILE = 36 << 20;

/** What editors, browsers and file managers add to a name: Bot (1).lua, Bot - Copy.lua.txt. */
const ADDITIONS = /(?:\.lua|\.txt| ?\(\d+\)| (?:- )?copy(?: \d+)?| \(copy(?: \d+)?\))+$/i;

/** @param {{name: string, source: string}} draft */
export function downloadDraft({ name, source }) {
  saveFile(`${name || "Draft"}.lua`, source);
}

/**
 * The bytes go to the server as they are, since it works out their encoding.
 * @param {File} file
 */
export async function toBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {File} file
 * @returns {Promise<{source: string, lacks: string[]}>} its text, and the modules that it requires
 */
export async function decode(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large for a bot.`);
  const request = { file: await toBase64(file) };
  try {
    return await act("decode", request);
  } catch (error) {
    throw isPassing(error) ? error : new Error(`${file.name}: ${messageOf(error)}`);
  }
}

/**
 * A bot with its modules, joined as `koth submit` joins them. Any that is missing is left out.
 * @param {File} main
 * @param {(path: string) => File | undefined | Promise<File | undefined>} find
 * @returns {Promise<{source: string, modules: File[]}>}
 */
export async function gather(main, find) {
  let { source, lacks } = await decode(main);
  const met = new Set(splitFiles(source).map(({ path }) => path));
  const modules = [];
  for (let path = lacks.shift(); path !== undefined; path = lacks.shift()) {
    const file = !met.has(path) && (await find(path));
    met.add(path);
    if (!file) continue;
    const module = await decode(file);
    source = joinModule(source, { path, text: module.source });
    lacks = [...module.lacks, ...lacks];
    modules.push(file);
  }
  return { source, modules };
}

/**
 * The bot that a file is for, as the server names it.
 * @param {string} game
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function nameOfUpload(game, file) {
  const name = file.name.replace(ADDITIONS, "");
  return (await look("bot_name", { game, name, from_file: true })).name;
}
