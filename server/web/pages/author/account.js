// The account page: signing up, in and out, and the account's bots.

import { look, session } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { mayEnter } from "../standings/deadlines.js";
import { changeWatcher, poll } from "../standings/progress.js";
import { describeChosen, describeExtension, moment } from "../standings/words.js";
import { costsPanel } from "./costs.js";
import { dropSecondClicks } from "./dialogs.js";
import { joiningForms } from "./joining.js";
import { signOutControl } from "./leaving.js";
import { tokenPanel } from "./token.js";
import { revertButton, withdrawButton } from "./versions.js";

/** @typedef {import("../../routes.js").Game} Game */
/**
 * @typedef {{game: string, name: string, version: number, status: string, reason?: string,
 *   previous_version: number | null}} Bot
 */

/**
 * @param {Bot} bot
 * @param {boolean} mayChange
 * @param {() => void} redraw
 */
function botItem(bot, mayChange, redraw) {
  const { game, name, version, status, reason, previous_version: previous } = bot;
  return el(
    "li",
    {},
    el("a", { href: address([game, "bot", name]) }, name),
    el("span", { class: "dim" }, `version ${version}, ${status}`, reason && `: ${reason}`),
    mayChange && [
      el(
        "a",
        { href: address([game, "write"], { bot: name }), "aria-label": `Edit ${name}` },
        "Edit",
      ),
      status === "active" && previous && revertButton(bot, previous, redraw),
      status === "active" && withdrawButton(bot, redraw),
      status === "withdrawn" && revertButton(bot, version, redraw, "Bring back"),
    ],
  );
}

/**
 * @typedef {{game: string, name: string, arrived_at: string, state: string,
 *   reason: string | null}} Submission
 */

/** @param {Submission} submission one that has not taken effect */
function submissionNote({ name, arrived_at, reason }) {
  return el(
    "p",
    { class: reason ? "submission panel error" : "submission" },
    "Your last request for ",
    el("bdi", {}, name),
    ", received ",
    moment(arrived_at),
    reason ? `, was refused: ${reason}` : ", is waiting.",
  );
}

/**
 * A game that has ended has one only if the account took part.
 * @param {Game} game
 * @param {boolean} isOpen whether the account may submit
 * @param {{bots: Bot[], submissions: Submission[], in_rounds: Record<string, string>}} account
 * @param {() => void} redraw
 */
function gamePanel(game, isOpen, { bots, submissions, in_rounds }, redraw) {
  const items = bots
    .filter((bot) => bot.game === game.name)
    .map((bot) => botItem(bot, isOpen, redraw));
  const open = submissions.filter((each) => each.game === game.name && each.state !== "accepted");
  if (!isOpen && items.length + open.length === 0) return null;
  return el(
    "section",
    { class: "panel" },
    el("h2", {}, `My ${game.title} bots`),
    items.length
      ? el("ul", { class: "own-bots" }, items)
      : el("p", { class: "empty" }, "None yet."),
    in_rounds[game.name] && el("p", { class: "chosen" }, describeChosen(in_rounds[game.name])),
    open.map(submissionNote),
    isOpen && el("a", { class: "button", href: address([game.name, "write"]) }, "Write a bot"),
  );
}

/**
 * @param {{member?: string | null,
 *   extensions?: import("../standings/deadlines.js").Extension[]}} account
 * @param {Game[]} games
 */
function particulars({ member, extensions = [] }, games) {
  return [
    member &&
      el(
        "p",
        { class: "member" },
        "You are ",
        el("strong", {}, el("bdi", {}, member)),
        ". Other entrants see only the account's name.",
      ),
    ...extensions.map((extension) =>
      el("p", { class: "extension" }, describeExtension(extension, games)),
    ),
  ];
}

/** @type {import("../../routes.js").Page} */
export async function render({ games, subject, signal, redraw }) {
  const status = await look("status", {}, signal);
  const heading = el("h1");
  // The new token is shown outside `body`, so that an error after signing up cannot replace it.
  const welcome = el("div");
  const body = el("div");

  /** @param {HTMLElement | null} token */
  function refresh(token) {
    fill(welcome, token);
    draw().catch((error) => {
      hasChanged(error);
      const retry = () => refresh(token);
      fill(body, errorPanel(error, retry));
    });
  }

  const hasChanged = changeWatcher();

  async function draw() {
    const account = session() && (await look("account", {}, signal));
    if (!hasChanged([account, session()?.token])) return;
    fill(
      heading,
      account
        ? `Signed in as ${account.name}`
        : subject === "sign-in"
          ? "Sign in"
          : "Join the contest",
    );
    if (!account) return fill(body, joiningForms(status.registration, refresh));
    const open = games.filter(({ closed }) => !closed);
    const costs = account.organiser ? open.map((game) => costsPanel(game, signal)) : [];
    const panels = [
      ...games.map((game) =>
        gamePanel(game, mayEnter(game.name, status, account.extensions), account, redraw),
      ),
      ...(await Promise.all(costs)),
    ];
    return fill(
      body,
      particulars(account, games),
      el("div", { class: "joining" }, panels),
      !welcome.firstChild &&
        el("details", { class: "own-token" }, el("summary", {}, "Show my token"), tokenPanel()),
      signOutControl(games),
    );
  }

  await draw();
  poll(draw, signal);
  /** @type {HTMLElement | null} */
  const wanted = subject === "sign-in" ? body.querySelector("[name=token]") : null;
  requestAnimationFrame(() => wanted?.focus()); // by then it is on the page
  const content = el("div", { class: "author" }, heading, welcome, body);
  return { title: "Account", content: dropSecondClicks(content) };
}
