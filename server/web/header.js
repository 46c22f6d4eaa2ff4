// The header: the contest's title, and the way to every page.

import { session } from "./api.js";
import { endedGames } from "./pages/seasons/seasons.js";
import { address, isInContest, isPlayable } from "./routes.js";
import { el, fill } from "./viewer/dom.js";

/**
 * `isOpen` tells whether the reader may submit to a game.
 * @typedef {import("./routes.js").Offer & import("./routes.js").Route & {page: string | null,
 *   isOpen: (game: string) => boolean, withBrackets: Set<string>}} Place
 */

/**
 * A game's tabs. Each has the pages that it stands for, and leads to the first.
 * @type {{label: string, pages: string[], isOffered?: (place: Place) => boolean}[]}
 */
const TABS = [
  { label: "Leaderboard", pages: ["leaderboard", "bot"] },
  { label: "Head to head", pages: ["matrix"] },
  { label: "Matches", pages: ["matches", "match"] },
  { label: "Play", pages: ["play"], isOffered: isPlayable },
  { label: "Write", pages: ["write"], isOffered: ({ game, isOpen }) => isOpen(game.name) },
  {
    label: "Bracket",
    pages: ["bracket"],
    isOffered: ({ game, withBrackets }) => withBrackets.has(game.name),
  },
];

/** More games than this go into a menu. */
const MOST_GAMES_IN_A_ROW = 2;

/**
 * @param {string} label
 * @param {string[]} parts of its address
 * @param {"page" | "true" | false} current
 */
function link(label, parts, current) {
  return el("a", { href: address(parts), "aria-current": current }, label);
}

/** @param {Place} place */
function gameTabs(place) {
  const { page, game } = place;
  const links = TABS.map(({ label, pages, isOffered = () => true }) => {
    const current = pages[0] === page ? "page" : pages.includes(page ?? "") && "true";
    return (current || isOffered(place)) && link(label, [game.name, pages[0]], current);
  });
  return el("nav", { class: "site-tabs", "aria-label": game.title }, links);
}

/**
 * Each leads to the same tab of its game, if it has that.
 * @param {Place} place
 * @param {(typeof TABS)[number]} [tab] the one that is open
 */
function gameLinks(place, tab) {
  /** @param {import("./routes.js").Game} game */
  function gameLink(game) {
    const { pages } = tab && (tab.isOffered?.({ ...place, game }) ?? true) ? tab : TABS[0];
    return link(game.title, [game.name, pages[0]], !!tab && game === place.game && "true");
  }
  const open = place.games.filter(({ closed }) => !closed).map(gameLink);
  const ended = endedGames(place.games).map(gameLink);
  if (place.games.length <= MOST_GAMES_IN_A_ROW) return [...open, ...ended];
  const title = tab ? place.game.title : "Games";
  const summary = el("summary", { "aria-current": !!tab && "true" }, title);
  const divider = ended.length > 0 && el("small", {}, "Ended");
  const menu = el("div", { class: "panel" }, open, divider, ended);
  return [el("details", { class: "game-menu" }, summary, menu)];
}

/** @param {Event} event which closes the menu, unless it is a use of the menu's own button */
function closeMenu(event) {
  const menu = document.querySelector(".game-menu[open]");
  const isOnButton = event.target instanceof Element && event.target.matches(".game-menu summary");
  const closes = event instanceof KeyboardEvent ? event.key === "Escape" : !isOnButton;
  if (menu?.contains(document.activeElement) && closes) menu.querySelector("summary")?.focus();
  if (closes) menu?.removeAttribute("open");
}

for (const type of ["click", "keydown"]) addEventListener(type, closeMenu);

/**
 * @param {string} title
 * @param {boolean} isCurrent
 */
function homeLink(title, isCurrent) {
  return el(
    "a",
    { class: "site-title", href: address([]), "aria-current": isCurrent && "page" },
    el("img", { src: "icon.svg", alt: "" }),
    el("span", {}, title),
  );
}

/**
 * For a visitor who may open no page.
 * @param {HTMLElement} header
 * @param {string} title
 */
export function drawBareHeader(header, title) {
  fill(header, el("div", { class: "site-bar" }, homeLink(title, false)));
}

/**
 * @param {string} registration
 * @param {Place} place
 */
function accountLinks(registration, { page, subject }) {
  const account = session();
  const current = page === "account" && "page";
  if (account) return [link(account.organiser ? "Account" : account.name, ["account"], current)];
  const signIn = link("Sign in", ["account", "sign-in"], subject === "sign-in" && current);
  if (registration === "closed") return [signIn];
  return [signIn, link("Sign up", ["account"], subject !== "sign-in" && current)];
}

/**
 * @param {HTMLElement} header
 * @param {{title: string, registration: string}} contest
 * @param {Place} place
 */
export function drawHeader(header, { title, registration }, place) {
  const { page } = place;
  const isArcadeGame = Boolean(place.game) && !isInContest(place);
  const tab = isArcadeGame ? undefined : TABS.find(({ pages }) => pages.includes(page ?? ""));
  const home = homeLink(title, page === "front");
  const isOrganiser = session()?.organiser;
  const links = [
    ...gameLinks(place, tab),
    link("Arcade", ["arcade"], page === "arcade" ? "page" : isArcadeGame && "true"),
    link("Manual", ["docs", "bots"], page === "docs" && "page"),
    isOrganiser && link("Organiser", ["organiser"], page === "organiser" && "page"),
    ...accountLinks(registration, place),
  ];
  fill(
    header,
    el("div", { class: "site-bar" }, home, el("nav", { "aria-label": "Site" }, links)),
    tab && gameTabs(place),
  );
}
