// Starts the site, and finds the page that the address names.

import { act, look, session, setSession } from "./api.js";
import { codeOf, received } from "./errors.js";
import { drawBareHeader, drawHeader } from "./header.js";
import { show, startNavigation } from "./navigation.js";
import { latestKnockout } from "./pages/knockout/ties.js";
import { mayEnter } from "./pages/standings/deadlines.js";
import { handOverDrafts } from "./pages/write/drafts.js";
import { address, areaOf, isInContest, parse } from "./routes.js";
import { el, fill } from "./viewer/dom.js";

const header = /** @type {HTMLElement} */ (document.getElementById("top"));
const news = /** @type {HTMLElement} */ (document.getElementById("session-news"));
let redrawHeader = () => {};
/** @type {Set<string>} the games that are known to have had a knock-out */
const withBrackets = new Set();

/**
 * The account may have been renamed since its holder signed in.
 * @param {AbortSignal} signal
 * @returns {Promise<import("./pages/standings/deadlines.js").Extension[]>} the account's
 */
async function renewSession(signal) {
  if (!session()) return [];
  const { name, uid, organiser, extensions } = await look("account", {}, signal);
  const kept = session();
  if (!kept || signal.aborted) return [];
  // Migrates drafts that are kept under a name.
  for (const owner of new Set([kept.name, name])) handOverDrafts(owner, uid);
  if (name !== kept.name || uid !== kept.uid || organiser !== kept.organiser) {
    setSession({ ...kept, name, uid, organiser }, "updated");
  }
  return extensions;
}

/**
 * Gives a game's tabs the one for its bracket, if it has one.
 * @param {string} game
 * @param {AbortSignal} signal
 */
async function offerBracket(game, signal) {
  // The page is worth showing without it.
  if (withBrackets.has(game) || !(await latestKnockout(game, signal).catch(() => null))) return;
  withBrackets.add(game);
  redrawHeader();
}

/** @param {import("./navigation.js").Stay} stay */
async function drawPage(stay) {
  const { signal } = stay;
  const [offered, contest, extensions] = await Promise.all([
    look("games", {}, signal),
    look("status", {}, signal),
    renewSession(signal),
  ]);
  const { page, ...visit } = parse(location.hash, offered);
  document.title = contest.title;
  /** @param {string} game */
  const isOpen = (game) => mayEnter(game, contest, extensions);
  redrawHeader = () => drawHeader(header, contest, { page, ...visit, isOpen, withBrackets });
  redrawHeader();
  if (visit.game && isInContest(visit)) offerBracket(visit.game.name, signal);
  if (!page) throw new Error("There is no such page.");
  /** @type {{render: import("./routes.js").Page}} */
  const { render } = await received(import(`./pages/${areaOf(page)}/${page}.js`));
  signal.throwIfAborted();
  const { title, content } = await render({ ...visit, ...stay });
  signal.throwIfAborted();
  if (title !== contest.title) document.title = `${title} · ${contest.title}`;
  return content;
}

/**
 * Shown in place of the page, to a visitor whom the server has turned away.
 * @param {unknown} error is thrown again if it is of another kind
 * @param {AbortSignal} signal
 */
async function drawGate(error, signal) {
  const code = codeOf(error);
  if (code !== "bad_token" && code !== "suspended") throw error;
  const about = await act("about", {}, { token: "", signal });
  if (code === "bad_token" && about.visibility !== "members") throw error;
  const { gate } = await received(import("./pages/author/gate.js"));
  signal.throwIfAborted();
  document.title = about.title;
  redrawHeader = () => drawBareHeader(header, about.title);
  redrawHeader();
  return gate(about, code === "suspended", show, signal);
}

/** @param {import("./api.js").SessionChange} change */
function describeChange(change) {
  const name = session()?.name;
  if (change === "changed in another tab")
    return name
      ? ["Another tab has signed in as ", el("bdi", {}, name), "."]
      : ["Another tab has signed out."];
  if (change !== "refused") return [];
  const link = el("a", { href: address(["account", "sign-in"]) }, "Sign in");
  const why = "You are signed out: the organiser has reset your token, or removed you. ";
  return [why, link, " if you have been given a new one."];
}

// Following this link would change the fragment, and with it the page.
document.getElementById("skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById("page")?.focus();
});
addEventListener("session", (event) => {
  const { detail: change } = /** @type {CustomEvent} */ (event);
  redrawHeader();
  if (change === "updated") return;
  fill(news, describeChange(change));
  // What one account could see must not stay on the screen for the next.
  if (change !== "signed in") show();
});
addEventListener("hashchange", () => fill(news));
startNavigation((stay) => drawPage(stay).catch((error) => drawGate(error, stay.signal)));
