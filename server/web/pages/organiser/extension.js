// Asks for the deadline and the time of one account's extension.

import { el } from "../../viewer/dom.js";
import { field } from "../author/asking.js";
import { ask } from "../author/dialogs.js";
import { choice } from "../standings/fields.js";
import { actOnMarks } from "./affected.js";

const EXPLANATION =
  "Only this account gets more time. The round or the final waits for it, or is played again " +
  "if it is over and this changes an entry.";

/**
 * As a datetime-local input has it.
 * @param {string} time as the API gives it
 */
function localTime(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * @param {string} account
 * @param {import("../standings/progress.js").Status} status
 * @param {() => Promise<void>} refresh
 */
export function extend(account, { rounds = [], closes_at, now = "" }, refresh) {
  const deadlines = [...rounds, ...(closes_at ? [{ name: "", deadline: closes_at }] : [])];
  if (deadlines.length === 0) throw new Error("The contest has no round or close to extend.");
  const next = deadlines.find(({ deadline }) => deadline > now) ?? deadlines[deadlines.length - 1];
  /** @type {[string, string][]} */
  const options = deadlines.map(({ name }) => [name, name || "The close of the contest"]);
  const round = choice("round", options, next.name);
  const until = el("input", { type: "datetime-local", name: "until", required: true });
  const startAtDeadline = () => {
    until.value = localTime(deadlines[round.selectedIndex].deadline);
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
      { name: account, until: time, round: round.value || undefined },
      refresh,
    );
  });
}
