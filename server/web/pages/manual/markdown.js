// Fits the HTML that the server makes of Markdown into the site.

import { el } from "../../viewer/dom.js";

/**
 * Gives each heading the anchor that GitHub would. It is not an id, which could clash with one of
 * the site's own.
 * @param {HTMLElement} root
 */
function addAnchors(root) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const heading of root.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    const kept = (heading.textContent ?? "").toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "");
    const anchor = kept.replaceAll(" ", "-");
    const uses = counts.get(anchor) ?? 0;
    counts.set(anchor, uses + 1);
    heading.setAttribute("data-anchor", uses ? `${anchor}-${uses}` : anchor);
  }
}

/**
 * Drops a blank row of headings, and puts the table in a box that can scroll sideways. Each cell
 * gets its column's heading, for a phone, which shows a row as a list.
 * @param {HTMLTableElement} table
 */
function finishTable(table) {
  if (!table.tHead?.textContent?.trim()) table.deleteTHead();
  const headings = [...table.querySelectorAll("th")].map(({ textContent }) => textContent ?? "");
  for (const cell of table.querySelectorAll("td")) {
    if (headings[cell.cellIndex]) cell.dataset.heading = headings[cell.cellIndex];
  }
  const box = el("div", { class: "manual-table", tabindex: 0 });
  table.replaceWith(box);
  box.append(table);
}

/**
 * Returns the top-level blocks. Each heading has its anchor as `data-anchor`.
 * @param {string} html from the server, which lets no markup of the author's through
 * @param {(target: string) => string | null} resolve gives a link's address, if it has one
 */
export function blocksOf(html, resolve) {
  const root = el("div");
  root.innerHTML = html;
  for (const link of root.querySelectorAll("a")) {
    const href = resolve(link.getAttribute("href") ?? "");
    if (href) link.setAttribute("href", href);
    else link.replaceWith(...link.childNodes);
  }
  for (const code of root.querySelectorAll("pre")) code.tabIndex = 0;
  addAnchors(root);
  root.querySelectorAll("table").forEach(finishTable);
  return /** @type {HTMLElement[]} */ ([...root.children]);
}
