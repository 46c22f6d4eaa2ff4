// Signing up and signing in, for any page that needs an account.

import { act, setSession } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { askingForm, field, wordInput } from "./asking.js";
import { tokenPanel } from "./token.js";

/** @typedef {(welcome: HTMLElement | null) => void} OnJoined given a new account's token to show */

export const SOURCE_IS_READ = "The organiser can read the source of every bot that you submit.";

/**
 * Uses up a join code, and signs its holder in.
 * @param {string} code
 * @param {OnJoined} onJoined
 */
export async function join(code, onJoined) {
  const { name, uid, member, token } = await act("join", { code }, { token: "" });
  const greeting = el(
    "p",
    { class: "greeting" },
    "Welcome, ",
    el("strong", {}, el("bdi", {}, member)),
    ". Your account is ",
    el("strong", {}, el("bdi", {}, name)),
    ".",
  );
  setSession({ name, uid, token });
  const welcome = tokenPanel(greeting);
  onJoined(welcome);
  welcome.focus();
}

/**
 * @param {string} registration
 * @param {OnJoined} onJoined
 */
function signUpForm(registration, onJoined) {
  if (registration === "closed") {
    return el("p", {}, "Registration is closed. Ask the organiser for a join link.");
  }
  const name = wordInput("account");
  const invitation = registration === "invitation" ? wordInput("invitation") : undefined;
  const fields = [field("Your name, as others will see it", name)];
  if (invitation) fields.push(field("Invitation code, from the organiser", invitation));
  return askingForm(fields, el("button", { class: "primary" }, "Sign up"), async () => {
    const asked = { name: name.value.trim(), invitation: invitation?.value.trim() };
    const account = await act("register", asked, { token: "" });
    setSession({ name: account.name, uid: account.uid, token: account.token });
    const welcome = tokenPanel();
    onJoined(welcome);
    welcome.focus();
  });
}

/** @param {OnJoined} onJoined */
export function signInForm(onJoined) {
  const given = wordInput("token", "password");
  const fields = [field("Your token, or a join code", given)];
  return askingForm(fields, el("button", {}, "Sign in"), async () => {
    const token = given.value.trim();
    const code = /(?:^|#\/join\/)(join_\S*)$/i.exec(token)?.[1];
    if (code) return join(code, onJoined);
    // Only printable ASCII can be sent in a request header.
    if (!/^[!-~]+$/.test(token))
      throw new Error("A token starts with koth_, and a join code with join_.");
    const { name, uid, organiser } = await act("account", {}, { token });
    setSession({ name, uid, token, organiser, isSaved: true });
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
    el(
      "section",
      { class: "panel" },
      el("h2", {}, "Have a token or a code?"),
      signInForm(onJoined),
    ),
    el("p", { class: "dim disclosure" }, SOURCE_IS_READ),
  );
}
