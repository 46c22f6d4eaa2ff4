// The page that a join link opens.

import { session } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { askingForm } from "./asking.js";
import { join, SOURCE_IS_READ } from "./joining.js";
import { unsavedToken } from "./token.js";

/**
 * The code is used only on a click, because mail scanners open the links that they find.
 * @param {string} code
 */
export function joinPage(code) {
  const page = el("div", { class: "author doorway" });
  /** @param {HTMLElement | null} welcome */
  function onJoined(welcome) {
    const onward = el("a", { class: "button primary", href: address([]) }, "Go to the contest");
    fill(page, el("h1", {}, "You have joined"), welcome, onward);
  }
  const current = session()?.name;
  return fill(
    page,
    el("h1", {}, "Join the contest"),
    el(
      "section",
      { class: "panel" },
      el("p", {}, "This link is yours alone, and works once. It signs you in on this browser."),
      el("p", {}, SOURCE_IS_READ),
      current &&
        el("p", {}, "This browser is signed in as ", el("bdi", {}, current), ", until you join."),
      unsavedToken(),
      askingForm([], el("button", { class: "primary" }, "Join"), () => join(code, onJoined)),
    ),
    el(
      "p",
      { class: "dim" },
      "Joined already? ",
      el("a", { href: address(["account", "sign-in"]) }, "Sign in with your token"),
      ".",
    ),
  );
}

/** @type {import("../../routes.js").Page} */
export async function render({ subject }) {
  return { title: "Join", content: joinPage(subject) };
}
