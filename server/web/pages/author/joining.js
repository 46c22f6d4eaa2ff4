// Signing up and signing in, for any page that needs an account.

import { act, setSession } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { askingForm, field, wordInput } from "./asking.js";

/** @typedef {(welcome: HTMLElement | null) => void} OnJoined given a new account's token to show */

/** @param {string} token */
function tokenPanel(token) {
  const shown = el("input", { type: "text", name: "new-token", readonly: true, value: token });
  const server = `${location.protocol === "https:" ? "tls://" : ""}${location.hostname}:1962`;
  const outcome = el("span", { role: "status", class: "dim" });
  function copy() {
    shown.select();
    // navigator.clipboard is missing on plain HTTP, which is how a classroom is often served.
    outcome.textContent = document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.";
  }
  return el(
    "section",
    { class: "panel token", tabindex: -1 },
    el("h2", {}, "Keep your token"),
    el("p", {}, "It is your password, and is shown only this once. Save it somewhere safe."),
    el(
      "div",
      { class: "fields" },
      field("Token", shown),
      el("button", { type: "button", class: "primary", onclick: copy }, "Copy"),
      outcome,
    ),
    el("p", {}, "This browser is signed in. To use the same account from a terminal:"),
    el("pre", {}, `koth login --server ${server} ${token}`),
    el("p", { class: "dim" }, "1962 is the usual port. The organiser may have chosen another."),
  );
}

/**
 * @param {string} registration
 * @param {OnJoined} onJoined
 */
function signUpForm(registration, onJoined) {
  if (registration === "closed") {
    return el("p", {}, "Registration is closed. Ask the organiser if you need an account.");
  }
  const name = wordInput("account");
  const invitation = registration === "invitation" ? wordInput("invitation") : undefined;
  const fields = [field("Your name, as others will see it", name)];
  if (invitation) fields.push(field("Invitation code, from the organiser", invitation));
  return askingForm(fields, el("button", { class: "primary" }, "Sign up"), async () => {
    const asked = { name: name.value.trim(), invitation: invitation?.value.trim() };
    const account = await act("register", asked, { token: "" });
    const welcome = tokenPanel(account.token);
    setSession({ name: account.name, token: account.token });
    onJoined(welcome);
    welcome.focus();
  });
}

/** @param {OnJoined} onJoined */
function signInForm(onJoined) {
  const given = wordInput("token", "password");
  return askingForm([field("Your token", given)], el("button", {}, "Sign in"), async () => {
    const token = given.value.trim();
    // Only printable ASCII can be sent in a request header.
    if (!/^[!-~]+$/.test(token)) throw new Error("That is not a token. One starts with koth_.");
    const { name } = await act("account", {}, { token });
    setSession({ name, token });
    onJoined(null);
  });
}

/**
 * @param {string} registration as the status operation gives it
 * @param {OnJoined} onJoined
 */
export function joiningForms(registration, onJoined) {
  return el(
    "div",
    { class: "joining" },
    el(
      "section",
      { class: "panel" },
      el("h2", {}, "New here?"),
      signUpForm(registration, onJoined),
    ),
    el("section", { class: "panel" }, el("h2", {}, "Been here before?"), signInForm(onJoined)),
  );
}
