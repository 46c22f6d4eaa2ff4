// Saves every submission, in all games, as one ZIP file.

import { act } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { el, fill } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { count } from "../standings/words.js";
import { zip } from "./zip.js";

/** @param {AbortSignal} signal */
export function exportPanel(signal) {
  const outcome = el("span", { role: "status" });
  async function save() {
    /** @type {import("./zip.js").Entry[]} */
    const entries = [];
    let index = "";
    let cursor;
    do {
      const page = await act("export", { cursor }, { signal });
      for (const { path, source, created_at } of page.files) {
        entries.push({ path, text: source, time: new Date(created_at) });
      }
      index += page.index;
      cursor = page.cursor;
      fill(outcome, `${count(entries.length, "version")} so far`);
    } while (cursor !== null);
    saveFile(
      "submissions.zip",
      zip([{ path: "index.csv", text: index, time: new Date() }, ...entries]),
    );
    fill(outcome, `Saved ${count(entries.length, "version")}.`);
  }
  return panel(
    "Every submission",
    el("p", { class: "dim" }, "Each version of each bot in all games, by account, with its time."),
    el("p", { class: "actions" }, button("Download as ZIP", save), outcome),
  );
}
