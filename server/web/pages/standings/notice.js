// The organiser's notice, which is written in Markdown.

import { look } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";

/**
 * A link may lead to the web, to an email address or to a page of this site.
 * @param {string} target
 */
function resolve(target) {
  return /^(https?:\/\/|mailto:|#\/)/i.test(target) ? target : null;
}

/**
 * An element that is hidden while it has no text, and a function to give it some.
 * @param {string} label
 */
export function noticePanel(label) {
  const element = el("section", { class: "panel bulletin prose", "aria-label": label });
  element.hidden = true;
  let wanted = "";
  let shown = "";

  /** @param {string} text */
  async function show(text) {
    wanted = text;
    if (text === shown) return;
    const { renderMarkdown } = await import("../manual/markdown.js");
    const blocks = await renderMarkdown(text, resolve);
    if (text !== wanted) return;
    shown = text;
    fill(element, blocks).hidden = blocks.length === 0;
  }
  return { element, show };
}

/**
 * The notice as the server has it, and a function to update it.
 * @param {AbortSignal} signal
 */
export async function liveNotice(signal) {
  const { element, show } = noticePanel("From the organiser");
  const refresh = () =>
    look("notice", {}, signal)
      .then(({ notice }) => show(notice ?? ""))
      .catch(() => {}); // the results are worth showing without it
  await refresh();
  return { element, refresh };
}
