// The page that a join link opens.

import { act, session } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { askingForm } from "./asking.js";
import { join, SOURCE_IS_READ, signInForm } from "./joining.js";
import { unsavedToken } from "./token.js";

/** @param {string | undefined} name */
const named = (name) => el("strong", {}, el("bdi", {}, name));

const onward = () => el("a", { class: "button primary", href: address([]) }, "Go to the contest");

/** @param {import("./joining.js").OnJoined} onJoined */
function usedLink(onJoined) {
  const current = session()?.name;
  const advice = "If it was yours, sign in with your token. The organiser can reset a lost one.";
  return [
    el("h1", {}, "This link has been used"),
    el(
      "section",
      { class: "panel" },
      current
        ? [el("p", {}, "This browser is signed in as ", named(current), "."), onward()]
        : [el("p", {}, advice), signInForm(onJoined)],
    ),
  ];
}

/**
 * The code is used only on a click, because mail scanners open the links that they find.
 * @param {string} code
 * @param {{name: string, member: string}} holder
 * @param {import("./joining.js").OnJoined} onJoined
 */
function invitation(code, { name, member }, onJoined) {
  const current = session()?.name;
  return [
    el("h1", {}, "Join the contest"),
    el(
      "section",
      { class: "panel" },
      el("p", {}, "This link is for ", named(member), ", in the account ", named(name), "."),
      el(
        "p",
        {},
        "It works once, and signs you in on this browser. If you are somebody else, ask the organiser for your own.",
      ),
      el("p", {}, SOURCE_IS_READ),
      current && el("p", {}, "This browser is signed in as ", named(current), ", until you join."),
      unsavedToken(),
      askingForm([], el("button", { class: "primary" }, "Join"), () => join(code, onJoined)),
    ),
  ];
}

/**
 * @param {string} code
 * @param {AbortSignal} signal
 */
export async function joinPage(code, signal) {
  const page = el("div", { class: "author doorway" });
  /** @param {HTMLElement | null} welcome */
  function onJoined(welcome) {
    if (welcome) fill(page, el("h1", {}, "You have joined"), welcome, onward());
    else location.assign(address([]));
  }
  // A GET would leave the code in a proxy's log.
  const holder = await act("join_code", { code }, { token: "", signal });
  return fill(page, holder.used ? usedLink(onJoined) : invitation(code, holder, onJoined));
}

/** @type {import("../../routes.js").Page} */
export async function render({ subject, signal }) {
  return { title: "Join", content: await joinPage(subject, signal) };
}
