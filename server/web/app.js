// Starts the site, and shows the page that the address names.

import { look } from "./api.js";
import { drawHeader } from "./header.js";
import { address, areaOf, parse } from "./routes.js";
import { el, fill } from "./viewer/dom.js";

const header = /** @type {HTMLElement} */ (document.getElementById("top"));
const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();
let redrawHeader = () => {};

/** @param {unknown} error */
function failure(error) {
  return el(
    "div",
    { class: "panel error", role: "alert" },
    el("p", {}, error instanceof Error ? error.message : String(error)),
    el("button", { type: "button", onclick: () => location.reload() }, "Try again"),
    el("a", { class: "button", href: address([]) }, "Front page"),
  );
}

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  fill(main, el("p", { class: "loading", role: "status" }, "Loading"));
  try {
    const [offered, contest] = await Promise.all([
      look("games", {}, signal),
      look("status", {}, signal),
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
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error));
  }
}

// Following this link would change the fragment, and with it the page.
document.getElementById("skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
addEventListener("session", () => redrawHeader());
addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  show();
});
show();
