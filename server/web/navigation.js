// Shows the page that the address names. Back and Forward find a page as it was left.

import { codeOf, messageOf } from "./errors.js";
import { address } from "./routes.js";
import { recall, remember } from "./storage.js";
import { el, fill } from "./viewer/dom.js";

/**
 * @typedef {object} Stay
 * @property {AbortSignal} signal aborted when the visitor leaves the page
 * @property {Record<string, any>} memory for the page to write in: a return to it gets it back
 * @property {() => void} redraw renders the page again, and keeps the visitor's place in it
 */

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();
/** @type {(stay: Stay) => Promise<Node>} */
let draw;
let memoryKey = "";
/** @type {Stay["memory"]} */
let memory = {};
let isDrawn = false;

function savePlace() {
  if (isDrawn) remember(memoryKey, { ...memory, scroll: scrollY }, "sessionStorage");
}

function recallPlace() {
  if (!history.state?.entry) history.replaceState({ entry: Math.random().toString(36) }, "");
  memoryKey = `koth.place.v1.${history.state.entry}`;
  memory = recall(memoryKey, "sessionStorage") ?? {};
}

/** @param {unknown} error */
function failure(error) {
  const front = el("a", { class: "button", href: address([]) }, "Front page");
  if (codeOf(error) === "hidden") {
    const words = "These results are under wraps until the organiser reveals them.";
    return el("div", {}, el("p", { class: "wraps", role: "alert" }, words), front);
  }
  // A module that has failed to load is not asked for again until the site is reloaded.
  const onclick = () =>
    fetch(".", { method: "HEAD", cache: "no-store" }).then(() => location.reload(), show);
  return el(
    "div",
    { class: "panel error", role: "alert" },
    el("p", {}, messageOf(error)),
    el("button", { type: "button", onclick }, "Try again"),
    front,
  );
}

/** @param {Element} control */
const nameOf = (control) => control.getAttribute("name") ?? control.getAttribute("aria-label");

/**
 * Whoever was using a control goes on in the new page's control of the same name.
 * @param {Node} content
 */
function replacePage(content) {
  const old = document.activeElement;
  const name = old && main.contains(old) && nameOf(old);
  fill(main, content);
  const next = name && [...main.querySelectorAll("*")].find((each) => nameOf(each) === name);
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  if (old instanceof HTMLInputElement && next instanceof HTMLInputElement) {
    if (old.selectionStart === null) return;
    const isBehind = next.value !== old.value;
    next.value = old.value;
    next.setSelectionRange(old.selectionStart, old.selectionEnd);
    if (isBehind) next.dispatchEvent(new Event("input"));
  }
}

/** @param {number} [scroll] where to put the page, if not where it puts itself */
async function render(scroll) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const redraw = () => void (signal.aborted || render(scrollY));
  const content = await draw({ signal, memory, redraw }).catch(failure);
  if (signal.aborted) return;
  replacePage(content);
  // A page may take a frame to lay itself out.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  if (signal.aborted) return;
  if (scroll !== undefined) scrollTo(0, scroll);
  isDrawn = true;
}

/** Takes the page down at once, and renders it afresh. */
export function show() {
  savePlace();
  recallPlace();
  isDrawn = false;
  scrollTo(0, 0);
  fill(main, el("p", { class: "loading", role: "status" }, "Loading"));
  render(memory.scroll);
}

/**
 * Changes the address, but not the page. The window then gets an "address" event.
 * @param {string} href
 */
export function amendAddress(href) {
  history.replaceState(history.state, "", href);
  dispatchEvent(new Event("address"));
}

/** @param {typeof draw} drawPage */
export function startNavigation(drawPage) {
  draw = drawPage;
  history.scrollRestoration = "manual";
  addEventListener("pagehide", savePlace);
  addEventListener("hashchange", () => {
    main.focus({ preventScroll: true });
    show();
  });
  show();
}
