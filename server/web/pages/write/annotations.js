// The words that a game gives its bots, from the annotations that `koth new --editor` writes.

import { received } from "../../errors.js";

/** @typedef {{text: string, detail?: string}} Word */

/**
 * @typedef {object} Vocabulary
 * @property {Word[]} info the fields of gameInfo
 * @property {Word[]} fields of every table, with gameInfo's first
 * @property {Word[]} methods
 * @property {Word[]} helpers
 * @property {Word[]} strings the actions, and then other values that are words
 */

/**
 * @param {string} text
 * @returns {Vocabulary}
 */
function parse(text) {
  /** @type {Vocabulary} */
  const found = { info: [], fields: [], methods: [], helpers: [], strings: [] };
  for (const [, kind, values] of text.matchAll(/^---@alias \w+\.(\w+) (".*)$/gm)) {
    const words = [...values.matchAll(/"(.*?)"/g)].map(([, text]) => ({ text, detail: kind }));
    found.strings.splice(kind === "Action" ? 0 : Infinity, 0, ...words);
  }
  for (const block of text.split("\n\n")) {
    const summary = /^---(?!@)(.*)$/m.exec(block)?.[1] ?? "";
    const [, owner, text, parameters] = /^function (\w+:)?(\w+)(\(.*?\))/m.exec(block) ?? [];
    if (text)
      (owner ? found.methods : found.helpers).push({ text, detail: `${parameters} ${summary}` });
    const constant = /^(\w+) =/m.exec(block)?.[1];
    if (constant) found.helpers.push({ text: constant, detail: summary });
    const list = /^---@class \w+\.GameInfo\b/m.test(block) ? found.info : found.fields;
    for (const [, text, type, note] of block.matchAll(/^---@field (\w+)\?? (\S+) ?(.*)$/gm)) {
      list.push({ text, detail: note || type });
    }
  }
  return { ...found, fields: [...found.info, ...found.fields] };
}

/**
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function loadVocabulary(game, signal) {
  const files = [`bots/${game}/editor/koth/${game}.lua`, "bots/editor/koth/common.lua"];
  /** @param {string} file */
  const read = (file) => fetch(file, { signal }).then((reply) => (reply.ok ? reply.text() : ""));
  return parse((await received(Promise.all(files.map(read)), signal)).join("\n\n"));
}
