// Asks first, with the names, before an act that would change marks.

import { act } from "../../api.js";
import { el } from "../../viewer/dom.js";
import { ask } from "../author/dialogs.js";
import { tournamentName } from "../standings/words.js";

/**
 * @typedef {{tournament: number, game: string, kind: string, round: string | null, account: string,
 *   people: string | null, fresh_seeds: boolean}} Affected
 */

/** @param {Affected[]} affected */
function describe(affected) {
  const results = new Map(affected.map((row) => [row.tournament, row]));
  return [...results.values()].map((result) => {
    const items = affected
      .filter(({ tournament }) => tournament === result.tournament)
      .map(({ account, people }) => el("li", {}, el("bdi", {}, account), people && `: ${people}`));
    const seeds = " It would be played on fresh seeds, as its own have been shown.";
    const name = `${tournamentName(result)}${result.kind === "final" ? ", the final" : ""}`;
    return el(
      "div",
      { class: "affected" },
      el("p", {}, el("strong", {}, name), `, ${result.game}.`, result.fresh_seeds && seeds),
      el("ul", {}, items),
    );
  });
}

/**
 * Does it at once if it changes no mark.
 * @param {string} op
 * @param {Record<string, unknown> | Record<string, unknown>[]} parameters of one request, or several
 * @param {(reply: any) => unknown} onDone is given the first reply
 */
export async function actOnMarks(op, parameters, onDone) {
  /** @param {{dry_run?: true}} manner */
  const actAll = (manner) =>
    Promise.all([parameters].flat().map((each) => act(op, { ...each, ...manner })));
  const send = () => actAll({}).then(([reply]) => onDone(reply));
  const affected = (await actAll({ dry_run: true })).flatMap((reply) => reply.affected);
  if (affected.length === 0) return void (await send());
  const text = "It changes the marks of these people, and others' places may move with them.";
  const question = { title: "Change marks that have been given?", verb: "Change the marks" };
  ask({ ...question, text, details: describe(affected), isFinal: true }, send);
}
