// A game that has not opened: its title and its countdown, and then the page that was asked for.

import { look } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { Clock } from "../standings/countdown.js";
import { poll } from "../standings/progress.js";
import { followGames } from "./seasons.js";

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { upcoming, subject, signal } = visit;
  const [game] = upcoming.filter(({ name }) => name === subject);
  const status = () => look("status", { limit: 1 }, signal);
  const countdown = new Clock(await status(), signal).countdown(() => [game]);
  const follow = followGames(visit);
  poll(async () => {
    await follow(await status());
    return countdown.matches("[hidden]");
  }, signal);
  const hero = el("div", { class: "hero" }, el("h1", {}, game.title), countdown);
  return { title: game.title, content: el("div", { class: "standings" }, hero) };
}
