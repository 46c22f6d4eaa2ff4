// A bot's files within its one source, where each module follows a heading.

/** A heading's line. */
export const HEADING = /^==> ([^\n.\t\\:<>["']+\.lua) <==$/;

const SEPARATOR = new RegExp(`\\n${HEADING.source.slice(1, -1)}\\n`);

/**
 * @typedef {object} SourceFile
 * @property {string} path from the bot's folder, and empty for the main file
 * @property {string} text
 * @property {number} before how many lines of the whole source come before it
 */

/**
 * @param {string} source
 * @returns {SourceFile[]} the main one first
 */
export function splitFiles(source) {
  const parts = ["", ...source.split(SEPARATOR)];
  const files = [];
  for (let index = 0, before = 0; index < parts.length; index += 2) {
    const [path, text] = parts.slice(index, index + 2);
    files.push({ path, text, before });
    if (index + 2 < parts.length) before += text.split("\n").length + 1;
  }
  return files;
}

/**
 * @param {string} source
 * @param {{path: string, text: string}} module
 */
export function joinModule(source, { path, text }) {
  return `${source}\n==> ${path} <==\n${text}`;
}

/**
 * @param {SourceFile[]} files
 * @param {number} line of the whole source
 * @returns {{path: string, line: number}} a module's heading is its line 0
 */
export function locate(files, line) {
  const [{ path, before }] = files.filter((file) => file.before <= line).slice(-1);
  return { path, line: line - before };
}
