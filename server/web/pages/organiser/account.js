// One account in the organiser's list, and all that can be done to it and to its members.

import { act } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { copyField, field } from "../author/asking.js";
import { ask, button, tell } from "../author/dialogs.js";
import { badge, botLink, describeExtension, moment } from "../standings/words.js";
import { actOnMarks } from "./affected.js";
import { row, textInput } from "./controls.js";
import { extend } from "./extension.js";
import { joinLinkFields } from "./join_links.js";

/** @typedef {import("./people.js").Account} Account */
/** @typedef {import("./people.js").Member} Member */
/** @typedef {() => Promise<void>} Refresh */

/**
 * An account, or one of its members: what a request names, and what a person would call it.
 * @typedef {{key: {name: string, member?: number}, label: string}} Subject
 */

/**
 * @param {Subject} subject
 * @param {Refresh} refresh
 */
function rename({ key, label }, refresh) {
  const to = textInput("to", label);
  const text = key.member
    ? "Only you and they can see this name."
    : "The new name is public, and shows in earlier leaderboards too.";
  const fields = [field("New name", to)];
  ask({ title: `Rename ${label}`, text, verb: "Rename", fields }, () =>
    act("rename", { ...key, to: to.value.trim() }).then(refresh),
  );
  to.select();
}

/**
 * @param {Subject} subject
 * @param {Refresh} refresh
 */
function resetToken({ key, label }, refresh) {
  const text = "Any token that it replaces stops working at once.";
  ask({ title: `A new token for ${label}`, text, verb: "Make a token" }, async () => {
    const { token } = await act("reset_token", key);
    const advice = el("p", {}, "It is shown only this once. Pass it on privately.");
    tell(`The token of ${label}`, advice, copyField("Token", "new-token", token));
    await refresh();
  });
}

/**
 * @param {Subject} subject
 * @param {Refresh} refresh
 */
function erase({ key, label }, refresh) {
  const what = key.member
    ? `Their real name, roster columns and token are removed. The bots of ${key.name} stay.`
    : "Its name, its members, its bots' source and their logs are removed. Others' results stay.";
  const text = `${what} This cannot be undone.`;
  ask({ title: `Erase ${label}?`, text, verb: "Erase for good", isFinal: true }, async () => {
    const { pending } = await act("erase", key);
    const later =
      "Some of it stays on the disk until the running matches, or a backup, have ended.";
    if (pending) tell(`${label} is being erased`, el("p", {}, later));
    await refresh();
  });
}

/**
 * @param {Account} account
 * @param {Refresh} refresh
 */
function suspension({ name, suspended }, refresh) {
  const send = () => act("suspend", { name, lift: suspended }).then(refresh);
  if (suspended) return button("Lift the suspension", send);
  const text = "Its tokens are refused until you lift the suspension. Its bots play on.";
  return button("Suspend", () => ask({ title: `Suspend ${name}?`, text, verb: "Suspend" }, send));
}

/**
 * @param {string} account
 * @param {Member} person
 * @param {Refresh} refresh
 */
function memberRow(account, { member, name, details, code, joined_at, submitted_at }, refresh) {
  const subject = { key: { name: account, member }, label: name };
  const cells = Object.entries(details)
    .filter(([, value]) => value)
    .map(([column, value]) => el("span", {}, el("bdi", {}, column), ": ", el("bdi", {}, value)));
  const times = [
    joined_at && el("span", {}, "joined ", moment(joined_at)),
    submitted_at && el("span", {}, "submitted ", moment(submitted_at)),
  ];
  return row(
    [
      el("strong", {}, el("bdi", {}, name)),
      !joined_at && badge("not joined", "gold"),
      el("p", { class: "facts" }, cells, times),
    ],
    [
      code
        ? button("Join link", () => tell(`The join link of ${name}`, joinLinkFields(code)))
        : button("New token", () => resetToken(subject, refresh)),
      button("Rename", () => rename(subject, refresh)),
      button("Erase", () => erase(subject, refresh)),
    ],
  );
}

/**
 * @param {Account} account
 * @param {import("../standings/deadlines.js").Named[]} games
 * @param {Refresh} refresh
 */
export function accountDetails(account, games, refresh) {
  const { name, members, bots, extensions, submitted_at, has_token } = account;
  const subject = { key: { name }, label: name };
  const extended = extensions.map((extension) => {
    const { round } = extension;
    const requests =
      round === null ? extension.games.map((game) => ({ name, game })) : { name, round };
    const remove = () => actOnMarks("extend", requests, refresh);
    return row([describeExtension(extension, games)], [button("Remove", remove)]);
  });
  const entries = bots.map((bot) =>
    el("span", {}, botLink(bot.game, bot.name), ` v${bot.version}, ${bot.status}`),
  );
  const facts = el(
    "p",
    { class: "facts" },
    entries,
    submitted_at && el("span", {}, "last submitted ", moment(submitted_at)),
    has_token && members.length > 0 && el("span", {}, "It also has a token of its own."),
  );
  return [
    el(
      "ul",
      {},
      members.map((member) => memberRow(name, member, refresh)),
      extended,
    ),
    facts,
    el(
      "div",
      { class: "tools own" },
      button("Give an extension", () => extend(name, games, refresh)),
      button("Rename the account", () => rename(subject, refresh)),
      (has_token || members.length === 0) &&
        button("New account token", () => resetToken(subject, refresh)),
      suspension(account, refresh),
      button("Erase the account", () => erase(subject, refresh)),
    ),
  ];
}
