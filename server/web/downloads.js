// Saves what the site has fetched or made as a file on the visitor's computer.

import { send, session } from "./api.js";
import { messageOf, received } from "./errors.js";
import { el } from "./viewer/dom.js";

/** A browser has begun to read a file long before this. */
const KEPT_MS = 60_000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * A link to a document of the API. A browser sends no token when it follows a link, so the
 * document is fetched for whoever is signed in.
 * @param {string} label
 * @param {{href: string, download: string, class?: string}} attributes
 */
export function downloadLink(label, attributes) {
  const link = el("a", { ...attributes, onclick, "aria-live": "polite" }, label);
  /** @param {MouseEvent} event */
  async function onclick(event) {
    if (!session()) return;
    event.preventDefault();
    if (event.detail > 1) return;
    try {
      saveFile(link.download, await received((await send(link.href)).blob()));
      link.textContent = label;
    } catch (error) {
      link.textContent = `${label} (not saved: ${messageOf(error)})`;
    }
  }
  return link;
}
