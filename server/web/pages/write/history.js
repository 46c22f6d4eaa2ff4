// The dialog that has a draft's earlier sources, and deletes a draft.

import { el, fill } from "../../viewer/dom.js";
import { ask, button, tell } from "../author/dialogs.js";
import { count, moment } from "../standings/words.js";
import { deleteDraft, historyOf, listDrafts, newDraft } from "./drafts.js";

/**
 * @param {import("./drafts.js").Earlier} earlier
 * @param {() => void} restore
 */
function item({ source, at, label }, restore) {
  const listing = el("pre", { class: "listing", tabindex: 0 });
  const size = ` · ${count(source.trimEnd().split("\n").length, "line")}`;
  const summary = el("summary", {}, label, " ", el("span", { class: "dim" }, moment(at), size));
  const details = el("details", { ontoggle: () => fill(listing, source) }, summary, listing);
  return el("li", {}, details, button("Restore", restore));
}

/** @param {import("./write.js").Bench} bench */
function askToDelete({ game, desk }) {
  const { draft } = desk;
  const text =
    "Its source and its history leave this browser. What you submitted stays on the server.";
  const title = `Delete the draft ${draft.name || "Untitled"}?`;
  ask({ title, text, verb: "Delete", isFinal: true }, async () => {
    deleteDraft(draft);
    desk.open(listDrafts(game)[0] ?? newDraft(game));
  });
}

/** @param {import("./write.js").Bench} bench */
export function showHistory(bench) {
  const { desk } = bench;
  const others = historyOf(desk.draft.id).filter(({ source }) => source !== desk.draft.source);
  const items = others.map((earlier) =>
    item(earlier, () => {
      desk.replace({ source: earlier.source }, "restoring an earlier source");
      dialog.close();
    }),
  );
  const remove = () => {
    dialog.close();
    askToDelete(bench);
  };
  const dialog = tell(
    "History",
    items.length > 0
      ? el("ul", { class: "draft-history" }, items)
      : el("p", { class: "empty" }, "This draft has had no other source yet."),
    el("p", { class: "dim" }, "Restoring loses nothing: the present source joins this list."),
  );
  dialog.classList.add("wide");
  dialog.querySelector(".actions")?.append(button("Delete this draft", remove));
}
