// A bot being written: kept in the browser, and read from or saved to a file.

import { el } from "../../viewer/dom.js";

/** @typedef {{name: string, source: string}} Draft */

/** The server takes 256 KiB of UTF-8, which is at most twice that in UTF-16. */
const LARGEST_FILE = 2 * 256 * 1024 + 2;

/** @param {string} game */
function keyOf(game) {
  return `koth.draft.v1.${game}`;
}

/**
 * @param {string} game
 * @returns {Draft | null}
 */
export function keptDraft(game) {
  return JSON.parse(localStorage.getItem(keyOf(game)) ?? "null");
}

/**
 * @param {string} game
 * @param {Draft} draft
 * @returns {boolean} false if the browser has no room for it
 */
export function keepDraft(game, draft) {
  try {
    localStorage.setItem(keyOf(game), JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} game */
export function dropDraft(game) {
  localStorage.removeItem(keyOf(game));
}

/** @param {Draft} draft */
export function downloadDraft({ name, source }) {
  const href = `data:text/x-lua;charset=utf-8,${encodeURIComponent(source)}`;
  el("a", { href, download: `${name || "Draft"}.lua` }).click();
}

/**
 * Source starts with an ASCII character, so a zero byte there reveals UTF-16 that has no
 * byte-order mark.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || first === 0) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * The bot is named after its file, as on the command line.
 * @param {File} file
 * @returns {Promise<Draft>}
 */
export async function readDraft(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large: a bot may be 256 KiB.`);
  const source = decode(new Uint8Array(await file.arrayBuffer()));
  if (source.includes("\0")) throw new Error(`${file.name} is not UTF-8, UTF-16 or Latin-1 text.`);
  return { name: nameFromFile(file.name), source };
}

/**
 * A file's name less bot_ and .lua, with _ for whatever a bot's or an account's name cannot hold.
 * @param {string} fileName
 */
export function nameFromFile(fileName) {
  const stem = fileName.replace(/^bot_|\.lua$/gi, "").replace(/[^\p{L}\p{M}\p{N}_-]/gu, "_");
  return [...stem.normalize()].slice(0, 32).join("");
}
