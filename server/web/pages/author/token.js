// Shows the token of whoever is signed in, so that they can keep it.

import { look, session, setSession } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { copyField } from "./asking.js";

/**
 * A site with HTTPS may be behind a proxy, which lets nothing reach the TCP port.
 * @param {string} token
 */
function loginLine(token) {
  if (location.protocol === "https:") {
    const site = new URL(".", location.href).href.slice(0, -1);
    return el("pre", {}, `koth login --server ${site} ${token}`);
  }
  const line = el("pre", {}, `koth login --server HOST:PORT ${token}`);
  look("about").then(
    ({ tls, tcp_port }) => {
      const server = `${tls ? "tls://" : ""}${location.hostname}:${tcp_port}`;
      fill(line, `koth login --server ${server} ${token}`);
    },
    () => {}, // the organiser knows the address too
  );
  return line;
}

/** Once the token has been copied, signing out no longer asks about it. */
export function tokenField() {
  const token = session()?.token ?? "";
  const element = copyField("Token", "new-token", token);
  element.addEventListener("copy", () => {
    const current = session();
    if (current?.token === token) setSession({ ...current, isSaved: true }, "updated");
  });
  return element;
}

/** @param {HTMLElement} [greeting] */
export function tokenPanel(greeting) {
  return el(
    "section",
    { class: "panel token", tabindex: -1 },
    greeting,
    el("h2", {}, "Keep your token"),
    el("p", {}, "It is your password. Save it somewhere safe: the server cannot show it again."),
    tokenField(),
    el("p", {}, "To use the same account from a terminal:"),
    loginLine(session()?.token ?? ""),
  );
}

/** For whatever would end the session. Null unless that might lock its holder out. */
export function unsavedToken() {
  const current = session();
  if (!current || current.isSaved || current.organiser) return null;
  const words = [
    "To sign in as ",
    el("bdi", {}, current.name),
    " again you need this token. Save it first.",
  ];
  return el("div", { class: "unsaved-token" }, el("p", {}, words), tokenField());
}
