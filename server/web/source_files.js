// A bot's files within its one source, where each module follows a heading.

const LONGEST_PATH_BYTES = 52;
const UNFIT_FOR_A_PATH = /^\/|\/\.|\/\/|--|[\p{Cc}\u2028-\u202e\u2066-\u2069\\:<>["']/u;

/**
 * The path that a line is the heading of, if any, by the rule of engine/source/source.c.
 * @param {string} line
 */
export function readHeading(line) {
  const path = /^==> ([^.]+\.lua) <==$/.exec(line)?.[1];
  if (!path || UNFIT_FOR_A_PATH.test(path)) return null;
  return new TextEncoder().encode(path).length <= LONGEST_PATH_BYTES ? path : null;
}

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
  const lines = source.split("\n");
  const files = [];
  let [path, before] = ["", 0];
  // A heading has a line end of its own on each side, so even an empty file has a line.
  for (let index = 1; index < lines.length - 1; index++) {
    const next = index > before && readHeading(lines[index]);
    if (!next) continue;
    files.push({ path, text: lines.slice(before, index).join("\n"), before });
    [path, before] = [next, index + 1];
  }
  return [...files, { path, text: lines.slice(before).join("\n"), before }];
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
