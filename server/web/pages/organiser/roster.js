// Brings people in: a whole roster, or one late entrant.

import { act } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { el, fill } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { ask, button, fileButton, tell } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { count } from "../standings/words.js";
import { toBase64 } from "../write/files.js";
import { textInput } from "./controls.js";
import { joinLinkFields, localWarning, saveJoinLinks } from "./join_links.js";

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
 * @typedef {{name: string, account: string, change: "added" | "changed" | null,
 *   moved_from: string | null, code: string | null}} Person
 */

/** @param {{people: Person[], shared: string[]}} reply */
function cautions({ people, shared }) {
  const notes = [
    ...people
      .filter(({ moved_from }) => moved_from)
      .map(({ name, moved_from, account }) => `${name} moved from ${moved_from} to ${account}.`),
    ...shared.map((name) => `${name} was an account already, and its own token still works.`),
  ];
  return notes.map((note) => el("p", { class: "board-note" }, note));
}

/**
 * @param {string} fileName
 * @param {{people: Person[], shared: string[]}} reply
 */
function importReport(fileName, reply) {
  const { people } = reply;
  const [added, changed, same] = ["added", "changed", null].map(
    (kind) => people.filter(({ change }) => change === kind).length,
  );
  const accounts = count(new Set(people.map(({ account }) => account)).size, "account");
  const size = `${count(people.length, "person", "people")} in ${accounts}`;
  const changes = `${added} added, ${changed} changed, ${same} as before`;
  return [el("p", { class: "good" }, `${fileName} has ${size}: ${changes}.`), ...cautions(reply)];
}

/** @param {() => Promise<void>} refresh */
function addSomebody(refresh) {
  const name = textInput("name");
  const team = textInput("team", "", false);
  const fields = [field("Real name", name), field("Team, if they have one", team)];
  const text = "You get a join link to send them, whether or not registration is open.";
  ask({ title: "Add somebody", text, verb: "Add", fields }, async () => {
    const reply = await act("add", {
      name: name.value.trim(),
      team: team.value.trim() || undefined,
    });
    /** @type {Person[]} */
    const [person] = reply.people;
    const link = person.code
      ? joinLinkFields(person.code)
      : el("p", {}, "They have joined already.");
    tell(`${person.name} is in ${person.account}`, link, cautions(reply));
    await refresh();
  });
}

/** @param {() => Promise<void>} refresh redraws the list of accounts */
export function rosterPanel(refresh) {
  const outcome = el("div", { role: "status" });
  const encoding = el(
    "select",
    { name: "encoding" },
    Object.entries(ENCODINGS).map(([value, label]) => el("option", { value }, label)),
  );
  /** @param {File[]} files */
  async function importRoster([file]) {
    fill(outcome, el("p", { class: "dim" }, `Importing ${file.name}`));
    try {
      if (file.size > LARGEST_ROSTER) throw new Error(`${file.name} is too large to be a roster.`);
      const reply = await act("import", { roster: await toBase64(file), encoding: encoding.value });
      encoding.selectedIndex = 0; // the next file may well be another kind
      await refresh();
      fill(outcome, importReport(file.name, reply), localWarning());
    } catch (error) {
      fill(
        outcome,
        errorPanel(error, () => importRoster([file])),
      );
    }
  }
  return panel(
    "Bring people in",
    el(
      "p",
      { class: "dim" },
      "A roster is a CSV file with a name column, a team column if you have teams, and any " +
        "others that you want beside the marks. It is safe to import it again after a change.",
    ),
    el("div", { class: "fields" }, field("The file's encoding", encoding)),
    el(
      "p",
      { class: "actions" },
      fileButton("Import a roster", { name: "roster", accept: ".csv,.tsv,.txt" }, importRoster),
      button("Add somebody", () => addSomebody(refresh)),
      button("Download the join links", saveJoinLinks),
    ),
    outcome,
  );
}
