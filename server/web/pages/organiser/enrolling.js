// What importing a roster and adding one person share: the server's questions, and its report.

import { codeOf, messageOf } from "../../errors.js";
import { el } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";

/**
 * @typedef {{name: string, account: string, change: "added" | "changed" | null, row?: number,
 *   moved_from: string | null, renamed_from: string | null, replaces?: number[],
 *   has_namesake?: boolean, code: string | null}} Person
 */

/** @typedef {{namesakes?: string, join?: boolean}} Answers */

/** @type {Record<string, Record<string, Answers>>} by the code of the refusal that asks */
const ANSWERS = {
  namesake: { "The same people": { namesakes: "same" }, "Other people": { namesakes: "new" } },
  team_taken: { "They belong together": { join: true } },
};

/**
 * Null unless the error is a question.
 * @param {unknown} error
 * @param {(answer: Answers) => unknown} onAnswer
 */
export function question(error, onAnswer) {
  const answers = Object.entries(ANSWERS[codeOf(error) ?? ""] ?? {});
  if (answers.length === 0) return null;
  const buttons = answers.map(([label, answer]) => button(label, () => onAnswer(answer)));
  return el(
    "div",
    { class: "panel", role: "alert" },
    el("p", {}, `${messageOf(error)}.`),
    el("p", { class: "actions" }, buttons),
  );
}

/** @param {Person} person */
function notesOn({ name, account, row, replaces, renamed_from, moved_from, has_namesake }) {
  return [
    replaces &&
      `${name} is listed more than once: row ${row} counts, and not ${replaces.join(", ")}.`,
    renamed_from && `${name} is the new name of ${renamed_from}.`,
    moved_from && `${name} moves from ${moved_from} to ${account}.`,
    has_namesake && `${name} of ${account} is a second person of that name.`,
  ];
}

/** @param {{people: Person[], shared: string[]}} reply */
export function cautions({ people, shared }) {
  const notes = [
    ...people.flatMap(notesOn),
    ...shared.map((name) => `${name} was an account already, and its own token still works.`),
  ];
  return notes.filter(Boolean).map((note) => el("p", { class: "board-note" }, note));
}
