// Imports a roster, after showing what that would change.

import { act } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { button } from "../author/dialogs.js";
import { count } from "../standings/words.js";
import { toBase64 } from "../write/files.js";
import { textInput } from "./controls.js";
import { cautions, question } from "./enrolling.js";
import { localWarning } from "./join_links.js";

/** In base64 it must fit in a request of 2 MiB. */
const LARGEST_ROSTER = 1500 * 1024;

/** What a spreadsheet's plain "CSV" is saved in, by the language of the computer. */
const ENCODINGS = {
  "UTF-8": "UTF-8",
  "windows-1252": "Western European (windows-1252)",
  "windows-1250": "Central European (windows-1250)",
  "windows-1251": "Cyrillic (windows-1251)",
  "windows-1253": "Greek (windows-1253)",
  "windows-1254": "Turkish (windows-1254)",
  "windows-1255": "Hebrew (windows-1255)",
  "windows-1256": "Arabic (windows-1256)",
  "windows-1257": "Baltic (windows-1257)",
  macintosh: "Western European, on a Mac",
  Shift_JIS: "Japanese (Shift_JIS)",
  GB18030: "Simplified Chinese (GB18030)",
  Big5: "Traditional Chinese (Big5)",
  "windows-949": "Korean (windows-949)",
};

/**
 * @typedef {{people: import("./enrolling.js").Person[], shared: string[], skipped: number[],
 *   columns: Record<"name" | "team" | "id", string[]>}} Reply
 */

/**
 * @param {string} fileName
 * @param {Reply} reply
 * @param {string} toBe what goes before "added"
 */
function report(fileName, reply, toBe) {
  const { people, columns, skipped } = reply;
  const [added, changed, same] = ["added", "changed", null].map(
    (kind) => people.filter(({ change }) => change === kind).length,
  );
  const accounts = count(new Set(people.map(({ account }) => account)).size, "account");
  const size = `${count(people.length, "person", "people")} in ${accounts}`;
  const changes = `${added} ${toBe}added, ${changed} ${toBe}changed, ${same} as before`;
  const [name, team, id] = [columns.name, columns.team, columns.id].map(
    (headings) => headings.map((heading) => `“${heading}”`).join(" and ") || "no column",
  );
  const own = ` The course site's own rows are passed over: ${skipped.join(", ")}.`;
  return [
    el("p", { class: toBe ? "" : "good" }, `${fileName} has ${size}: ${changes}.`),
    el(
      "p",
      { class: "dim" },
      `Names are from ${name}, teams from ${team}, and ids from ${id}.`,
      skipped.length > 0 && own,
    ),
    ...cautions(reply),
  ];
}

/** @param {Reply} reply */
function listChanges({ people }) {
  const items = people
    .filter(({ change }) => change)
    .map(({ name, account, change }) =>
      el("li", {}, el("bdi", {}, name), " in ", el("bdi", {}, account), `: ${change}`),
    );
  return items.length > 0 && el("ul", { class: "changes", tabindex: 0 }, items);
}

/** @param {() => void} onchange */
function fileOptions(onchange) {
  const encoding = el(
    "select",
    { name: "encoding" },
    Object.entries(ENCODINGS).map(([value, label]) => el("option", { value }, label)),
  );
  const [first, second, team, id] = ["first", "second", "team", "id"].map((part) =>
    Object.assign(textInput(`${part}-column`, "", false), { placeholder: "As found" }),
  );
  const fields = [
    field("The file's encoding", encoding),
    field("Heading of the names", first),
    field("And of their second part", second),
    field("Of the teams, or none", team),
    field("Of the ids, or none", id),
  ];
  /** @param {HTMLInputElement} input */
  const chosen = ({ value }) => (value.trim() === "none" ? "" : value.trim() || undefined);
  function read() {
    const names = [first, second].map(chosen).filter(Boolean);
    const columns = { name: names.length ? names : undefined, team: chosen(team), id: chosen(id) };
    return { encoding: encoding.value, columns };
  }
  return { element: el("div", { class: "fields", onchange }, fields), read };
}

/**
 * Each file gets options and answers of its own, since the next may well be of another kind.
 * @param {File} file
 * @param {() => Promise<void>} refresh redraws the list of accounts
 */
export function importing(file, refresh) {
  const options = fileOptions(() => attempt(true));
  const outcome = el("div", { role: "status" });
  /** @type {import("./enrolling.js").Answers} */
  let answers = {};
  let turns = 0;

  /** @param {boolean} dry_run */
  async function send(dry_run) {
    if (file.size > LARGEST_ROSTER) throw new Error(`${file.name} is too large to be a roster.`);
    const roster = await toBase64(file);
    const reply = await act("import", { roster, ...options.read(), ...answers, dry_run });
    if (dry_run) {
      const confirm = button("Import", () => attempt(false), "primary");
      const actions = el("p", { class: "actions" }, confirm, "Nothing has changed yet.");
      return [...report(file.name, reply, "to be "), listChanges(reply), actions];
    }
    options.element.remove();
    await refresh();
    return [...report(file.name, reply, ""), localWarning()];
  }

  /** @param {boolean} isDryRun */
  async function attempt(isDryRun) {
    const turn = ++turns;
    fill(outcome, el("p", { class: "dim" }, `Reading ${file.name}`));
    const shown = await send(isDryRun).catch(
      (error) =>
        question(error, (answer) => {
          answers = { ...answers, ...answer };
          return attempt(true);
        }) ?? errorPanel(error, () => attempt(isDryRun)),
    );
    if (turn === turns) fill(outcome, shown);
  }

  attempt(true);
  return [outcome, options.element];
}
