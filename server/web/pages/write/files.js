// A bot's source from a file on the visitor's computer, and to one.

import { act, look } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { isPassing, messageOf } from "../../errors.js";

/** The server takes 256 KiB of UTF-8, which is at most four times that in another encoding. */
const LARGEST_FILE = 4 * 256 * 1024 + 4;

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
 * @returns {Promise<string>}
 */
export async function readSource(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large: a bot may be 256 KiB.`);
  const request = { file: await toBase64(file) };
  try {
    return (await act("decode", request)).source;
  } catch (error) {
    throw isPassing(error) ? error : new Error(`${file.name}: ${messageOf(error)}`);
  }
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
