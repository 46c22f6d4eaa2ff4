// Starts the site, and shows the page that the address names.

import { look } from "./api.js";
import { parse } from "./routes.js";
import { el, fill } from "./viewer/dom.js";

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
let leaving = new AbortController();

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  fill(main, el("p", { class: "loading", role: "status" }, "Loading"));
  try {
    const { page, ...visit } = parse(location.hash, (await look("games", {}, signal)).games);
    if (!page) throw new Error("There is no such page.");
    /** @type {{render: import("./routes.js").Page}} */
    const { render } = await import(`./pages/${page}.js`);
    const { title, content } = await render({ ...visit, signal });
    signal.throwIfAborted();
    document.title = title;
    fill(main, content);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (!signal.aborted) fill(main, el("p", { class: "panel error", role: "alert" }, message));
  }
}

addEventListener("hashchange", show);
show();
