// The page of a replay that was written as one file.

import { el } from "./dom.js";
import { createVerdict, titleOf } from "./verdict.js";
import { createViewer, stepIn } from "./viewer.js";

/**
 * For a match that is too long to have a picture.
 * @param {import("./film.js").Film} film
 */
function resultAlone(film) {
  const logs = film.bots.flatMap(({ name, log }) =>
    log?.length
      ? [el("h2", {}, `Log of ${name}`), el("pre", {}, log.map(([, text]) => text).join(""))]
      : [],
  );
  const excuse = el("p", { class: "excuse" }, "This match is too long to show.");
  return [createVerdict(film, film.step_name), excuse, ...logs];
}

/** @param {import("./film.js").ReplayModule} game */
export function showStandalone(game) {
  /** @type {import("./film.js").Film} */
  const film = JSON.parse(document.getElementById("film")?.textContent ?? "");
  document.title = `${film.title}: ${titleOf(film.bots.map(({ name }) => name)).join("")}`;
  const heading = el("div", { class: "billing" }, el("h1", {}, document.title));
  const startAt = stepIn(new URLSearchParams(location.hash.slice(1)));
  const content =
    film.runs.length > 0
      ? createViewer(film, game, { heading, startAt, linkTo: (step) => `#t=${step}` })
      : [heading, ...resultAlone(film)];
  document.body.append(el("main", { class: "standalone" }, content));
  addEventListener("hashchange", () => location.reload());
}
