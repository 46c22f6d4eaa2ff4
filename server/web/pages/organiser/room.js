// What the organiser shows to the room: the notice and the big screen.

import { act, look } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { askingForm, field } from "../author/asking.js";
import { currentGames } from "../seasons/seasons.js";
import { panel } from "../standings/bot_parts.js";
import { noticePanel } from "../standings/notice.js";
import { buttonLink } from "../standings/words.js";

/** An edit that has not been published outlasts a visit to another page. */
let unpublished = /** @type {string | null} */ (null);

/** @param {string} published */
function noticeEditor(published) {
  const preview = noticePanel("Preview");
  const outcome = el("p", { role: "status" });
  const area = el("textarea", { name: "notice", rows: 12, oninput }, unpublished ?? published);

  async function showPreview() {
    const text = area.value;
    try {
      const { html } = await act("set_notice", { text, dry_run: true });
      if (text === area.value) preview.show(html);
    } catch (error) {
      fill(outcome, errorPanel(error));
    }
  }

  function oninput() {
    unpublished = area.value;
    fill(outcome, "Not published yet.");
    showPreview();
  }

  async function publish() {
    const text = area.value;
    await act("set_notice", { text: text.trim() && text });
    if (text !== area.value) return;
    unpublished = null;
    fill(outcome, text.trim() ? "It is on the front page." : "The notice has been taken down.");
  }

  if (unpublished === null) showPreview();
  else oninput();
  const fields = [field("In Markdown. Publish an empty one to take it down.", area)];
  const form = askingForm(fields, el("button", { class: "primary" }, "Publish"), publish);
  const shown = el("div", {}, el("p", { class: "dim caption" }, "Preview"), preview.element);
  return el("div", { class: "columns" }, el("div", {}, form, outcome), shown);
}

/** @type {import("./organiser.js").Section} */
export async function roomSection({ games, signal }) {
  const { notice } = await look("notice", {}, signal);
  const each = currentGames(games).map(({ name, title }) =>
    buttonLink(address(["screen", name]), `${title} only`),
  );
  const screen = panel(
    "The big screen",
    el(
      "p",
      { class: "dim" },
      "The standings, the countdown and close matches, for a projector. It needs no hands. " +
        "On a computer that you leave unattended, do not stay signed in as the organiser.",
    ),
    el(
      "p",
      { class: "actions" },
      buttonLink(address(["screen"]), "Open the big screen", true),
      each.length > 1 && each,
    ),
  );
  const editor = panel("The notice on the front page", noticeEditor(notice ?? ""));
  return [el("div", { class: "stack" }, editor, screen)];
}
