// An owner's ways back: to an earlier version of a bot, or out of the contest.

import { act } from "../../api.js";
import { ask, button } from "./dialogs.js";

/**
 * @param {{game: string, name: string}} bot
 * @param {number} version
 * @param {() => unknown} onDone
 * @param {string} [label]
 */
export function revertButton(
  { game, name },
  version,
  onDone,
  label = `Go back to version ${version}`,
) {
  const title = `Put version ${version} of ${name} in play?`;
  const text = "It plays for a new provisional rank. Every other version is kept.";
  const send = () => act("revert", { game, name, version }).then(onDone);
  return button(label, () => ask({ title, text, verb: "Put it in play" }, send));
}

/**
 * @param {{game: string, name: string}} bot
 * @param {() => unknown} onDone
 */
export function withdrawButton({ game, name }, onDone) {
  const title = `Withdraw ${name}?`;
  const text =
    "It plays in no further tournament. Its versions are kept, so you can bring it back.";
  const send = () => act("withdraw", { game, name }).then(onDone);
  return button("Withdraw", () => ask({ title, text, verb: "Withdraw it" }, send));
}
