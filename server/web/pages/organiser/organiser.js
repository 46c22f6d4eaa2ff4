// The organiser's page: who may see it, and the way between its sections.

import { session } from "../../api.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { dropSecondClicks } from "../author/dialogs.js";
import { signInForm } from "../author/joining.js";
import { unsavedToken } from "../author/token.js";
import { botsSection } from "./bots.js";
import { copyingSection } from "./copying.js";
import { faultsPanel } from "./faults.js";
import { peopleSection } from "./people.js";
import { roomSection } from "./room.js";
import { tournamentsSection } from "./tournaments.js";

/**
 * The visit's game is the one that the address has as `game`, or else the contest's first.
 * @typedef {(visit: import("../../routes.js").Visit) => Promise<Node[]>} Section
 */

/** @type {{name: string, title: string, isByGame?: true, manual: string, draw: Section}[]} */
const SECTIONS = [
  { name: "people", title: "People", manual: "people", draw: peopleSection },
  {
    name: "tournaments",
    title: "Tournaments",
    isByGame: true,
    manual: "rounds",
    draw: tournamentsSection,
  },
  { name: "bots", title: "Bots", isByGame: true, manual: "people", draw: botsSection },
  { name: "copying", title: "Copying", isByGame: true, manual: "marks", draw: copyingSection },
  { name: "room", title: "Room", manual: "rounds", draw: roomSection },
];

function refusal() {
  const name = session()?.name;
  return el(
    "div",
    { class: "author doorway" },
    el("h1", {}, "This page is for the organiser"),
    el(
      "section",
      { class: "panel" },
      name && el("p", {}, "You are signed in as ", el("bdi", {}, name), ", who is an entrant."),
      el(
        "p",
        {},
        "The organiser signs in with the contents of ",
        el("code", {}, "admin.token"),
        ", in the server's data folder.",
      ),
      unsavedToken(),
      signInForm((welcome) => {
        if (welcome) document.querySelector(".doorway")?.replaceChildren(welcome);
        else location.reload();
      }),
    ),
  );
}

/**
 * @param {string} label
 * @param {{title: string, href: string, isCurrent: boolean}[]} places
 */
function tabs(label, places) {
  const links = places.map(({ title, href, isCurrent }) =>
    el("a", { href, "aria-current": isCurrent && "page" }, title),
  );
  return el("nav", { class: label.toLowerCase(), "aria-label": label }, links);
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  if (!session()?.organiser) return { title: "Organiser", content: refusal() };
  const { games, subject, query } = visit;
  const section = SECTIONS.find(({ name }) => name === (subject || SECTIONS[0].name));
  if (!section) throw new Error("There is no such page.");
  const game = games.find(({ name }) => name === query.get("game")) ?? games[0];
  const sectionTabs = SECTIONS.map(({ name, title }) => {
    const href = address(["organiser", name], { game: query.get("game") });
    return { title, href, isCurrent: name === section.name };
  });
  const gameTabs = games.map(({ name, title }) => {
    const href = address(["organiser", section.name], { game: name });
    return { title, href, isCurrent: name === game.name };
  });
  const content = el(
    "div",
    { class: "standings organiser" },
    tabs("Sections", sectionTabs),
    el(
      "div",
      { class: "spread" },
      el("h1", {}, section.title),
      section.isByGame && games.length > 1 && tabs("Games", gameTabs),
    ),
    await faultsPanel(visit),
    section.isByGame && !game
      ? el("p", { class: "empty" }, "No game has opened yet.")
      : await section.draw({ ...visit, game }),
    el("p", {}, el("a", { href: address(["docs", section.manual]) }, "Read more in the manual")),
  );
  return { title: section.title, content: dropSecondClicks(content) };
}
