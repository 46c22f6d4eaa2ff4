// What is shown in place of any page to a stranger in a private contest, or a suspended account.

import { session } from "../../api.js";
import { parse } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { joinPage } from "./join.js";
import { joiningForms } from "./joining.js";
import { signOutControl } from "./leaving.js";

function suspension() {
  return el(
    "div",
    { class: "author doorway" },
    el("h1", {}, "This account is suspended"),
    el(
      "p",
      { role: "alert" },
      "The organiser has suspended ",
      el("strong", {}, el("bdi", {}, session()?.name)),
      ". Ask them about it: you can use the account again once they lift the suspension.",
    ),
    signOutControl([]),
  );
}

/**
 * @param {{title: string, registration: string}} about
 * @param {boolean} isSuspended
 * @param {() => void} proceed shows the page that was asked for
 * @param {AbortSignal} signal
 */
export function gate({ title, registration }, isSuspended, proceed, signal) {
  const { page, subject } = parse(location.hash, { games: [], arcade: [], upcoming: [] });
  if (page === "join") return joinPage(subject, signal);
  if (isSuspended) return suspension();

  const content = el("div", { class: "author gate" });
  /** @param {HTMLElement | null} welcome */
  function onJoined(welcome) {
    if (!welcome) return proceed();
    const onward = el("button", { type: "button", class: "primary", onclick: proceed }, "Continue");
    fill(content, el("h1", {}, title), welcome, onward);
  }
  return fill(
    content,
    el("h1", {}, title),
    el("p", {}, "This contest is for its members. Sign in, or open the join link you were sent."),
    joiningForms(registration, onJoined),
  );
}
