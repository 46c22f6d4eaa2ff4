// What is wrong with a bot, as `koth check` says it: in panels, and at its lines in the editor.

import { locate, splitFiles } from "../../source_files.js";
import { el } from "../../viewer/dom.js";
import { count } from "../standings/words.js";

/** @typedef {import("./editor.js").Editor} Editor */

/**
 * The document of `koth check --json`.
 * @typedef {{errors: string[], warnings: string[], decisions: number, fuel_mean: number,
 *   fuel_peak: number, fuel_load: number, fuel_allowance: number, memory_peak: number,
 *   limits: Record<string, number>}} Check
 */

/**
 * Lua's messages have "FILE.lua:LINE:".
 * @param {string} message
 * @param {string} source
 */
function lineNamed(message, source) {
  const [, start, line] = /^(.*?\.lua):(\d+):/s.exec(message) ?? [];
  if (!line) return null;
  const module = splitFiles(source).find(({ path }) => ` ${start}`.endsWith(` ${path}`));
  return (module?.before ?? 0) + Number(line);
}

/**
 * In the whole source. An action that was ignored is looked for there.
 * @param {string} message
 * @param {string} source
 */
function lineOf(message, source) {
  const action = /the action "(.*?)" was ignored/.exec(message)?.[1];
  if (action === undefined) return lineNamed(message, source);
  /** @param {string} line */
  const holdsIt = (line) =>
    [`"${action}"`, `'${action}'`].some((s) => line.split("--")[0].includes(s));
  return source.split("\n").findIndex(holdsIt) + 1 || null;
}

/**
 * @param {Editor} editor
 * @param {"error" | "warning"} kind
 * @param {string} heading
 * @param {string} message
 * @param {...HTMLElement} more
 */
export function findingPanel(editor, kind, heading, message, ...more) {
  const line = lineOf(message, editor.source);
  const place = line !== null && locate(splitFiles(editor.source), line);
  const toLine = () => editor.goTo(lineOf(message, editor.source) ?? line ?? 1, true);
  return el(
    "div",
    { class: `panel finding ${kind}`, role: "alert" },
    el("h3", {}, heading),
    el("pre", {}, message),
    place &&
      el(
        "button",
        { type: "button", onclick: toLine },
        `Go to line ${place.line}`,
        place.path && ` of ${place.path}`,
      ),
    more,
  );
}

/**
 * Marks their lines, unless an edit made since may have moved them.
 * @param {Editor} editor
 * @param {string} source that was played
 * @param {{errors: string[], warnings?: string[]}} findings
 * @returns {number | undefined} the first line
 */
export function markLines(editor, source, { errors, warnings = [] }) {
  if (source !== editor.source) return;
  const remarks = [...errors, ...warnings].flatMap((text, index) => {
    const line = lineOf(text, source);
    const message = text.split("\n")[0].replace(/^.*?\.lua:\d+: /, "");
    /** @type {"error" | "warning"} */
    const kind = index < errors.length ? "error" : "warning";
    return line === null ? [] : [{ line, message, kind }];
  });
  editor.remark(remarks);
  return remarks[0]?.line;
}

/**
 * The first finding that a strict trial would refuse.
 * @param {Check} check
 */
export function faultIn({ errors, warnings }) {
  return errors.at(0) ?? warnings.find((warning) => / (?:was|were) ignored/.test(warning));
}

/** @param {Check} check */
function usage(check) {
  const { fuel_allowance: allowance, limits } = check;
  const rows = Object.entries({
    "Fuel a decision, mean": [check.fuel_mean, allowance],
    "Fuel a decision, peak (with the bank)": [check.fuel_peak, allowance + limits.bank],
    "Fuel to load": [check.fuel_load, limits.load_fuel],
    "Memory, peak (with garbage)": [check.memory_peak, limits.memory],
  }).map(([what, figures]) => {
    const cells = figures.map((figure) => el("td", {}, figure.toLocaleString("en")));
    return el("tr", {}, el("th", { scope: "row" }, what), cells);
  });
  const headings = ["", "Used", "Limit"].map((text) => el("th", { scope: "col" }, text));
  const parts = [el("thead", {}, el("tr", {}, headings)), el("tbody", {}, rows)];
  const share = Math.ceil((100 * check.fuel_mean) / allowance);
  const isClean = check.errors.length + check.warnings.length === 0;
  const gist = `${count(check.decisions, "decision")}, on ${share > 1 ? "about" : "under"} ${Math.max(share, 1)}% of its fuel.`;
  return el(
    "details",
    { class: "usage" },
    el("summary", {}, isClean && "Nothing is wrong. ", el("span", { class: "dim" }, gist)),
    el("table", { class: "entry-record" }, parts),
  );
}

/**
 * @param {Editor} editor
 * @param {string} source that was played
 * @param {Check} check
 * @param {boolean} isNews whether the editor goes to the first finding
 */
export function reportCheck(editor, source, check, isNews) {
  const hasStarted = check.decisions > 0;
  const heading = hasStarted ? "Error" : "Your bot could not start";
  const line = markLines(editor, source, check);
  if (line && isNews) editor.goTo(line, !hasStarted);
  return [
    ...check.errors.map((message) => findingPanel(editor, "error", heading, message)),
    ...check.warnings.map((message) => findingPanel(editor, "warning", "Warning", message)),
    hasStarted && usage(check),
  ];
}
