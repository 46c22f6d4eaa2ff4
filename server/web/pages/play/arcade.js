// The Arcade: every game that a visitor can play.

import { look } from "../../api.js";
import { loadCardModule } from "../../game_modules.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { followGames } from "../seasons/seasons.js";
import { poll } from "../standings/progress.js";
import { showBest } from "./best.js";

const PICTURE = { width: 320, height: 180 };

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { arcade, signal } = visit;
  const follow = followGames(visit);
  poll(async () => {
    await follow(await look("status", { limit: 1 }, signal));
    return false;
  }, signal);
  const content = el(
    "div",
    { class: "arcade" },
    el("h1", {}, "Arcade"),
    el("p", { class: "dim" }, "You need no account to play. Your best is kept in this browser."),
    el("ul", {}, await Promise.all(arcade.map(createCard))),
  );
  return { title: "Arcade", content };
}

/** @param {import("../../routes.js").Game} game */
async function createCard({ name, pages, title, summary }) {
  const card = await loadCardModule(pages);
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
    el(
      "a",
      { href: address([name, "play"]), tabindex: -1, "aria-hidden": "true" },
      picture(card, title),
    ),
    el("h2", {}, title),
    el("p", {}, summary),
    showBest(name, card),
    el("p", { class: "ways" }, ways),
  );
}

/**
 * @param {import("../../game_modules.js").CardModule} card
 * @param {string} title
 */
function picture({ drawPicture }, title) {
  const scale = 2 * Math.ceil(devicePixelRatio);
  const canvas = el("canvas", { width: PICTURE.width * scale, height: PICTURE.height * scale });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  pen.scale(scale, scale);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  drawPicture(pen, title);
  return canvas;
}
