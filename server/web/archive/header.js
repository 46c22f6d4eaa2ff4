// An archive's header: its title, and the way to its pages.

import { address } from "../routes.js";
import { el, fill } from "../viewer/dom.js";

/** Each has the pages that it stands for, and leads to the first. */
const TABS = {
  Leaderboard: ["leaderboard", "front", "bot"],
  "Head to head": ["matrix"],
  Matches: ["matches", "match"],
  Bracket: ["bracket"],
};

/**
 * @param {string} title
 * @param {string} game
 * @param {string | null} page
 * @param {boolean} hasBracket
 */
export function drawHeader(title, game, page, hasBracket) {
  const icon = el("img", { src: "koth/web/icon.svg", alt: "" });
  const home = el("a", { class: "site-title", href: address([]) }, icon, el("span", {}, title));
  const tabs = Object.entries(TABS).map(([label, pages]) => {
    if (pages[0] === "bracket" && !hasBracket) return null;
    const current = pages.includes(page ?? "") && "true";
    return el("a", { href: address([game, pages[0]]), "aria-current": current }, label);
  });
  fill(
    /** @type {HTMLElement} */ (document.getElementById("top")),
    el("div", { class: "site-bar" }, home),
    el("nav", { class: "site-tabs", "aria-label": "Site" }, tabs),
  );
}
