// Saves marks as a spreadsheet, in the format that the organiser has chosen.

import { act } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { recall, remember } from "../../storage.js";
import { el } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { button, tell } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { choice } from "../standings/fields.js";

const FORMAT_KEY = "koth.marks.format";

/**
 * @param {string} game
 * @param {{tournament: number} | {round: string} | {all: true}} which
 */
export async function saveMarks(game, which) {
  const format = recall(FORMAT_KEY) ?? "csv";
  const reply = await act("marks", { game, ...which, format });
  /** @type {{pending: boolean}[]} */
  const results = reply.rounds ?? [reply];
  const warning = "An extension or a new deadline may have a round played again.";
  if (results.some(({ pending }) => pending))
    tell("These marks may yet change", el("p", {}, warning));
  saveFile(
    `marks-${game}-${"all" in which ? "all" : Object.values(which)[0]}.${format}`,
    reply.text ?? Uint8Array.from(atob(reply.xlsx), (byte) => byte.charCodeAt(0)),
  );
}

/** @param {string} game */
export function marksPanel(game) {
  /** @type {[string, string][]} */
  const formats = [
    ["csv", "CSV"],
    ["xlsx", "A workbook (.xlsx)"],
  ];
  const format = choice("format", formats, recall(FORMAT_KEY) ?? "csv");
  format.addEventListener("change", () => remember(FORMAT_KEY, format.value));
  const all = button("Every round in one sheet", () => saveMarks(game, { all: true }));
  return panel("Marks", el("div", { class: "fields" }, field("Save them as", format), all));
}
