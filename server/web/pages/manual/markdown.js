// Turns Markdown into elements. markdown-it parses it, with raw HTML off. The elements are built
// from its tokens, because its HTML has inline styles, which the Content-Security-Policy forbids.

import { loadLibrary } from "../../libraries.js";
import { el } from "../../viewer/dom.js";

/** @typedef {(target: string) => string | null} Resolve gives a link's address, if it has one */

/**
 * The members of markdown-it's tokens that are used here.
 * @typedef {object} Token
 * @property {string} type
 * @property {keyof HTMLElementTagNameMap} tag
 * @property {-1 | 0 | 1} nesting 1 opens an element, and -1 closes it
 * @property {boolean} hidden true for the paragraphs of a tight list, which get no element
 * @property {string} content
 * @property {Token[] | null} children
 * @property {(name: string) => string | null} attrGet
 */

/**
 * @param {string} text
 * @returns {Promise<Token[]>}
 */
async function parse(text) {
  await loadLibrary("markdown-it/markdown-it.js");
  const parser = Reflect.get(globalThis, "markdownit")({ html: false });
  // Targets are left as written, because `resolve` does its own percent-encoding.
  parser.normalizeLink = (/** @type {string} */ target) => target;
  return parser.parse(text, {});
}

/**
 * The empty element for a token that opens one.
 * @param {Token} token
 * @param {Resolve} resolve
 */
function container(token, resolve) {
  if (token.type === "link_open") {
    const href = resolve(token.attrGet("href") ?? "");
    return el(href ? "a" : "span", { href, title: token.attrGet("title") });
  }
  const alignment = token.attrGet("style")?.replace("text-align:", "align-");
  return el(token.tag, { class: alignment, start: token.attrGet("start") });
}

/**
 * What a token with no children becomes.
 * @param {Token} token
 * @param {HTMLElement} parent
 */
function leaf({ type, tag, content }, parent) {
  switch (type) {
    case "code_block":
    case "fence":
      return el("pre", { tabindex: 0 }, el("code", {}, content.trimEnd()));
    case "code_inline":
      // In a table, \| stands for | even in code. markdown-it 8 leaves the backslash in.
      return el("code", {}, parent.closest("th, td") ? content.replaceAll("\\|", "|") : content);
    case "softbreak":
      return " ";
    case "hardbreak":
    case "hr":
      return el(tag);
    default:
      return content;
  }
}

/**
 * An image becomes its description, since the server has only the manual's text.
 * @param {HTMLElement} root
 * @param {Token[]} tokens
 * @param {Resolve} resolve
 */
function appendTokens(root, tokens, resolve) {
  let parent = root;
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    if (token.nesting > 0) parent = parent.appendChild(container(token, resolve));
    else if (token.nesting < 0) parent = parent.parentElement ?? root;
    else if (token.children) appendTokens(parent, token.children, resolve);
    else parent.append(leaf(token, parent));
  }
}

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
  if (!table.tHead?.textContent) table.deleteTHead();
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
 * @param {string} text
 * @param {Resolve} resolve
 */
export async function renderMarkdown(text, resolve) {
  const root = el("div");
  appendTokens(root, await parse(text), resolve);
  addAnchors(root);
  root.querySelectorAll("table").forEach(finishTable);
  return /** @type {HTMLElement[]} */ ([...root.children]);
}
