// The organiser's notice, which is written in Markdown.

import { look } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { blocksOf } from "../manual/markdown.js";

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
  let shown = "";

  /** @param {string} html */
  function show(html) {
    if (html !== shown) fill(element, blocksOf(html, resolve)).hidden = html === "";
    shown = html;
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
      .then(({ html }) => show(html))
      .catch(() => {}); // the results are worth showing without it
  await refresh();
  return { element, refresh };
}
