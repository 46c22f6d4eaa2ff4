// Brings people in: a whole roster, or one late entrant.

import { act } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { ask, button, fileButton, tell } from "../author/dialogs.js";
import { panel } from "../standings/bot_parts.js";
import { textInput } from "./controls.js";
import { cautions, question } from "./enrolling.js";
import { importing } from "./importing.js";
import { joinLinkFields, saveJoinLinks } from "./join_links.js";

/**
 * @param {{name: string, team?: string} & import("./enrolling.js").Answers} request
 * @param {() => Promise<void>} refresh
 */
async function add(request, refresh) {
  try {
    const reply = await act("add", request);
    const [{ name, account, code }] = reply.people;
    const link = code ? joinLinkFields(code) : el("p", {}, "They have joined already.");
    tell(`${name} is in ${account}`, link, cautions(reply));
    await refresh();
  } catch (error) {
    const asking = question(error, (answer) => {
      asking?.closest("dialog")?.close();
      return add({ ...request, ...answer }, refresh);
    });
    if (!asking) throw error;
    tell(`Add ${request.name}?`, asking);
  }
}

/** @param {() => Promise<void>} refresh */
function addSomebody(refresh) {
  const name = textInput("name");
  const team = textInput("team", "", false);
  const fields = [field("Real name", name), field("Team, if they have one", team)];
  const text = "You get a join link to send them, whether or not registration is open.";
  ask({ title: "Add somebody", text, verb: "Add", fields }, () =>
    add({ name: name.value.trim(), team: team.value.trim() || undefined }, refresh),
  );
}

/** @param {(files: File[]) => void} onChosen */
function pasteRows(onChosen) {
  const rows = el("textarea", { name: "rows", rows: 8, required: true, wrap: "off" });
  const text = "Copy them from your spreadsheet, with the row of headings.";
  ask({ title: "Paste rows", text, verb: "Go on", fields: [field("Rows", rows)] }, async () =>
    onChosen([new File([rows.value], "The pasted list")]),
  );
}

/** @param {() => Promise<void>} refresh redraws the list of accounts */
export function rosterPanel(refresh) {
  const place = el("div", { class: "importing" });
  /** @param {File[]} files */
  const onChosen = ([file]) => fill(place, importing(file, refresh));
  return panel(
    "Bring people in",
    el(
      "p",
      { class: "dim" },
      "A roster is your class list as a CSV file, as your course site gives it. Its other " +
        "columns are kept for the marks. You see what would change before anything does.",
    ),
    el(
      "p",
      { class: "actions" },
      fileButton("Import a roster", { name: "roster" }, onChosen),
      button("Paste rows", () => pasteRows(onChosen)),
      button("Add somebody", () => addSomebody(refresh)),
      button("Download the join links", saveJoinLinks),
    ),
    place,
  );
}
