// The Arcade: every game that a visitor can play.

import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { showBest } from "./best.js";

/** @type {import("../../routes.js").Page} */
export async function render({ arcade }) {
  const content = el(
    "div",
    { class: "arcade" },
    el("h1", {}, "Arcade"),
    el("p", { class: "dim" }, "You need no account to play. Your best is kept in this browser."),
    el("ul", {}, arcade.map(card)),
  );
  return { title: "Arcade", content };
}

/** @param {import("../../routes.js").Game} game */
function card({ name, title, summary }) {
  /** @type {(label: string, parts: string[], kind: string) => HTMLElement} */
  const link = (label, parts, kind) =>
    el("a", { class: kind, href: address(parts), "aria-label": `${label}: ${title}` }, label);
  const ways = [
    link("Play", [name, "play"], "button primary"),
    link("Rules", ["docs", name], "button"),
  ];
  return el(
    "li",
    { class: "panel" },
    el("h2", {}, title),
    el("p", {}, summary),
    showBest(name),
    el("p", { class: "ways" }, ways),
  );
}
