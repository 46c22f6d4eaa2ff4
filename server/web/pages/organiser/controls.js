// What the organiser's sections share: inputs, and the rows of their lists.

import { amendAddress } from "../../navigation.js";
import { hereWith } from "../../routes.js";
import { el } from "../../viewer/dom.js";

/** @typedef {import("../../viewer/dom.js").Child} Child */

/**
 * @param {string} name
 * @param {string} [value]
 * @param {boolean} [required]
 */
export function textInput(name, value = "", required = true) {
  return el("input", { type: "text", name, value, required, autocomplete: "off" });
}

/**
 * An input, and a test of whether some texts hold every word in it, whatever the case or accents.
 * The search is kept in the address.
 * @param {URLSearchParams} query
 * @param {() => void} onSearch
 */
export function searchBox(query, onSearch) {
  const input = el("input", { type: "search", name: "search", value: query.get("find"), oninput });
  function oninput() {
    amendAddress(hereWith({ find: input.value || null }));
    onSearch();
  }
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  /** @param {string[]} texts */
  function finds(texts) {
    const all = plain(texts.join(" "));
    return plain(input.value)
      .split(/\s+/)
      .every((word) => all.includes(word));
  }
  return { input, finds };
}

/**
 * One line of a list: what it is about, and what can be done with that.
 * @param {(Child | Child[])[]} about
 * @param {Child[]} actions
 */
export function row(about, actions) {
  return el(
    "li",
    { class: "row" },
    el("div", {}, ...about),
    el("div", { class: "tools" }, actions),
  );
}
