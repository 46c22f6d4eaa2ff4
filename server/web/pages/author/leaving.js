// Signing out. It first asks about a token that may not have been saved, and about drafts, which
// the computer's next user could read.

import { setSession } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { claimDrafts, deleteDraft, listDrafts } from "../write/drafts.js";
import { downloadDraft } from "../write/files.js";
import { button } from "./dialogs.js";
import { unsavedToken } from "./token.js";

/** @typedef {import("../../routes.js").Game} Game */

/** @param {Game} game */
function draftItems(game) {
  return listDrafts(game).map((draft) =>
    el(
      "li",
      {},
      draft.name || "Untitled",
      el("span", { class: "dim" }, game.title),
      button("Download", () => downloadDraft(draft)),
    ),
  );
}

/** @param {Game[]} games */
export function signOutControl(games) {
  const control = el("div");
  const start = button("Sign out", ask);
  const leave = () => setSession(null);

  function clearAndLeave() {
    games.flatMap(listDrafts).forEach(deleteDraft);
    leave();
  }

  function stay() {
    fill(control, start);
    start.focus();
  }

  function ask() {
    claimDrafts();
    const items = games.flatMap(draftItems);
    const token = unsavedToken();
    if (items.length === 0 && !token) return leave();
    const drafts = [
      el(
        "p",
        {},
        "Your drafts are still in this browser. The site shows them only to you, but somebody who looks into the browser's storage can read them.",
      ),
      el("ul", { class: "own-bots" }, items),
    ];
    const ways =
      items.length > 0
        ? [
            button("Keep them and sign out", leave),
            button("Delete them and sign out", clearAndLeave),
          ]
        : button("I have saved it: sign out", leave);
    const question = el(
      "section",
      { class: "panel leaving", tabindex: -1 },
      el("h2", {}, "Before you sign out"),
      token,
      items.length > 0 && drafts,
      // Cancel is first, since a double click on Sign out may land there.
      el("div", { class: "fields" }, button("Cancel", stay), ways),
    );
    fill(control, question);
    return question.focus();
  }

  return fill(control, start);
}
