// Starts the site, and shows the page that the address names.

import { act, look, Refusal, session, setSession } from "./api.js";
import { drawBareHeader, drawHeader } from "./header.js";
import { address, areaOf, parse } from "./routes.js";
import { el, fill } from "./viewer/dom.js";

const header = /** @type {HTMLElement} */ (document.getElementById("top"));
const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();
let redrawHeader = () => {};

/** @param {unknown} error */
function failure(error) {
  const front = el("a", { class: "button", href: address([]) }, "Front page");
  if (codeOf(error) === "hidden") {
    const words = "These results are under wraps until the organiser reveals them.";
    return el("div", {}, el("p", { class: "wraps", role: "alert" }, words), front);
  }
  return el(
    "div",
    { class: "panel error", role: "alert" },
    el("p", {}, error instanceof Error ? error.message : String(error)),
    el("button", { type: "button", onclick: () => location.reload() }, "Try again"),
    front,
  );
}

/** @param {unknown} error */
function codeOf(error) {
  return error instanceof Refusal ? error.code : null;
}

/**
 * The account may have been renamed since its holder signed in.
 * @param {AbortSignal} signal
 */
async function renewSession(signal) {
  const kept = session();
  if (!kept) return;
  const { name, organiser } = await look("account", {}, signal);
  const isStale = name !== kept.name || organiser !== kept.organiser;
  if (isStale && session()?.token === kept.token) setSession({ ...kept, name, organiser });
}

/** @param {AbortSignal} signal */
async function showPage(signal) {
  const [offered, contest] = await Promise.all([
    look("games", {}, signal),
    look("status", {}, signal),
    renewSession(signal),
  ]);
  const { page, ...visit } = parse(location.hash, offered);
  document.title = contest.title;
  redrawHeader = () => drawHeader(header, contest.title, { page, ...visit });
  redrawHeader();
  if (!page) throw new Error("There is no such page.");
  /** @type {{render: import("./routes.js").Page}} */
  const { render } = await import(`./pages/${areaOf(page)}/${page}.js`);
  const { title, content } = await render({ ...visit, signal });
  signal.throwIfAborted();
  if (title !== contest.title) document.title = `${title} · ${contest.title}`;
  fill(main, content);
}

/**
 * Shown in place of the page, to a visitor whom the server has turned away.
 * @param {unknown} error is thrown again if it is of another kind
 * @param {AbortSignal} signal
 */
async function showGate(error, signal) {
  const code = codeOf(error);
  if (code !== "bad_token" && code !== "suspended") throw error;
  const about = await act("about", {}, { token: "", signal });
  // The token was an old one, and has now been forgotten.
  if (code === "bad_token" && about.visibility !== "members") return showPage(signal);
  const { gate } = await import("./pages/author/gate.js");
  signal.throwIfAborted();
  document.title = about.title;
  redrawHeader = () => drawBareHeader(header, about.title);
  redrawHeader();
  fill(main, gate(about, code === "suspended", show));
}

/** What a member could see must not stay on the screen after they have signed out. */
async function closeIfPrivate() {
  const { signal } = leaving;
  const about = await look("about", {}, signal).catch(() => null);
  if (about?.visibility === "members" && !session() && !signal.aborted) show();
}

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  fill(main, el("p", { class: "loading", role: "status" }, "Loading"));
  try {
    await showPage(signal).catch((error) => showGate(error, signal));
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error));
  }
}

// Following this link would change the fragment, and with it the page.
document.getElementById("skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
addEventListener("session", () => {
  redrawHeader();
  if (!session()) closeIfPrivate();
});
addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  show();
});
show();
