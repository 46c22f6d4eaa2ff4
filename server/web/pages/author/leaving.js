// Signing out. The computer's next user could read the drafts, so we ask whether to delete them.

import { setSession } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { downloadDraft, dropDraft, keptDraft } from "./draft.js";

/** @typedef {import("../../routes.js").Game} Game */

/**
 * The list item for a game's draft. There is none if the draft is the unchanged starter.
 * @param {Game} game
 */
function draftItems(game) {
  const draft = keptDraft(game.name);
  if (!draft || draft.source === (game.starter ?? "")) return [];
  return el(
    "li",
    {},
    draft.name || "Draft",
    el("span", { class: "dim" }, game.title),
    el("button", { type: "button", onclick: () => downloadDraft(draft) }, "Download"),
  );
}

/**
 * @param {Game[]} games
 * @param {() => void} onLeft
 */
export function signOutControl(games, onLeft) {
  const control = el("div");
  const start = el("button", { type: "button", onclick: ask }, "Sign out");

  function leave() {
    setSession(null);
    onLeft();
  }

  function clearAndLeave() {
    for (const game of games) dropDraft(game.name);
    leave();
  }

  function stay() {
    fill(control, start);
    start.focus();
  }

  function ask() {
    const items = games.flatMap(draftItems);
    if (items.length === 0) return clearAndLeave();
    const question = el(
      "section",
      { class: "panel leaving", tabindex: -1 },
      el("h2", {}, "Your drafts are still in this browser"),
      el("p", {}, "Whoever uses it next can read them. What you submitted stays on the server."),
      el("ul", { class: "own-bots" }, items),
      el(
        "div",
        { class: "fields" },
        // Cancel is first, since a double click on Sign out may land there.
        el("button", { type: "button", onclick: stay }, "Cancel"),
        el("button", { type: "button", onclick: leave }, "Keep them and sign out"),
        el("button", { type: "button", onclick: clearAndLeave }, "Delete them and sign out"),
      ),
    );
    fill(control, question);
    return question.focus();
  }

  return fill(control, start);
}
