// Asks for the deadline and the time of one account's extension.

import { look } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { ask } from "../author/dialogs.js";
import { choice } from "../standings/fields.js";
import { actOnMarks } from "./affected.js";

/** @typedef {import("../standings/progress.js").Status} Status */
/** @typedef {import("../standings/deadlines.js").Named} Named */

const EXPLANATION =
  "Only this account gets more time. The round or the final waits for it, or is played again " +
  "if it is over and this changes an entry.";

/**
 * As a datetime-local input has it.
 * @param {string} time as the API gives it
 */
function inputValue(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * Each has the parameters of `extend` that name it.
 * @param {Status} status
 * @param {Named[]} games
 */
function listDeadlines({ rounds = [], games: dates = [], closes_at: common }, games) {
  const closes = dates.flatMap(({ name, closes_at: deadline }) => {
    const title = games.find((game) => game.name === name)?.title ?? name;
    return deadline ? [{ label: `The close of ${title}`, deadline, which: { game: name } }] : [];
  });
  const sharing = dates.filter(({ closes_at }) => closes_at === common).length;
  const label = sharing < dates.length ? "The schedule's close" : "The close of the contest";
  return [
    ...rounds.map(({ name, deadline }) => ({ label: name, deadline, which: { round: name } })),
    ...(common && sharing > 0 ? [{ label, deadline: common, which: {} }] : []),
    ...closes,
  ].sort((a, b) => Date.parse(a.deadline) - Date.parse(b.deadline));
}

/**
 * @param {string} account
 * @param {Named[]} games
 * @param {() => Promise<void>} refresh
 */
export async function extend(account, games, refresh) {
  /** @type {Status} */
  const status = await look("status", { limit: 1 });
  const { now = "" } = status;
  const deadlines = listDeadlines(status, games);
  if (deadlines.length === 0) throw new Error("The contest has no round or close to extend.");
  const last = deadlines[deadlines.length - 1].deadline;
  const [next] = deadlines.filter(({ deadline }) => deadline > now || deadline === last);
  /** @type {[string, string][]} */
  const options = deadlines.map(({ label }) => [label, label]);
  const round = choice("round", options, next.label);
  const until = el("input", { type: "datetime-local", name: "until", required: true });
  const startAtDeadline = () => {
    until.value = inputValue(deadlines[round.selectedIndex].deadline);
  };
  round.addEventListener("change", startAtDeadline);
  startAtDeadline();

  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const fields = [field("Deadline", round), field(`Move it to (${timeZone} time)`, until)];
  const title = `An extension for ${account}`;
  ask({ title, text: EXPLANATION, verb: "Extend", fields }, async () => {
    const time = new Date(until.value).toISOString();
    await actOnMarks(
      "extend",
      { name: account, until: time, ...deadlines[round.selectedIndex].which },
      refresh,
    );
  });
}
