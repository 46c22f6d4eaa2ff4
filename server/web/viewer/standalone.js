// The page of a replay that was written as one file.

import { el } from "./dom.js";
import { createViewer, stepIn } from "./viewer.js";

/** @param {import("./film.js").ReplayModule} game */
export function showStandalone(game) {
  /** @type {import("./film.js").Film} */
  const film = JSON.parse(document.getElementById("film")?.textContent ?? "");
  const title = `${film.title}: ${film.bots.map(({ name }) => name).join(" v ")}`;
  const viewer = createViewer(film, game, {
    startAt: stepIn(new URLSearchParams(location.hash.slice(1))),
    linkTo: (step) => `#t=${step}`,
  });
  document.title = title;
  document.body.append(el("main", { class: "standalone" }, el("h1", {}, title), viewer));
  addEventListener("hashchange", () => location.reload());
}
