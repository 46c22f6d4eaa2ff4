// Saves every submission, in all games, as one ZIP file.

import { send } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { received } from "../../errors.js";
import { el } from "../../viewer/dom.js";
import { button } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";

/** @param {AbortSignal} signal */
export function exportPanel(signal) {
  async function save() {
    const response = await send("api/v1/export?format=zip", { signal });
    saveFile("submissions.zip", await received(response.blob(), signal));
  }
  return panel(
    "Every submission",
    el("p", { class: "dim" }, "Each version of each bot in all games, by account, with its time."),
    el("p", { class: "actions" }, button("Download as ZIP", save)),
  );
}
