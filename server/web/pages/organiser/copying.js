// Pairs of bots that share code, and their matching lines side by side.

import { act } from "../../api.js";
import { errorPanel } from "../../errors.js";
import { amendAddress } from "../../navigation.js";
import { address } from "../../routes.js";
import { splitFiles } from "../../source_files.js";
import { el, fill } from "../../viewer/dom.js";
import { askingForm, field } from "../author/asking.js";
import { fileButton } from "../author/dialogs.js";
import { count } from "../standings/words.js";
import { decode } from "../write/files.js";
import { textInput } from "./controls.js";

const PAIRS_SHOWN = 50;
const CONTEXT_LINES = 1;

const CAUTION =
  "This is evidence, not a verdict. Short bots, a shared tutorial or an honest team can look " +
  "alike too, so read the lines and talk to the authors. Names, comments, layout and whatever " +
  "came from the starter are ignored. The score, from 0 to 1, only puts the pairs in order.";

/** @typedef {{name: string, owner: string, version: number}} Side */
/** @typedef {{file: string | null, lines: [first: number, last: number]}} Part */
/**
 * @typedef {{a: Side, b: Side, score: number, tokens: number,
 *   passages: {a_parts: Part[], b_parts: Part[]}[]}} Pair
 */

/**
 * @param {Side} side
 * @param {Map<string, string[]>} files the lines of each, by its path
 * @param {Part} part
 */
function excerpt({ name }, files, { file, lines: [first, last] }) {
  const lines = files.get(file ?? "") ?? [];
  const from = Math.max(first - CONTEXT_LINES, 1);
  const shown = lines.slice(from - 1, last + CONTEXT_LINES).map((text, index) => {
    const number = from + index;
    return el(number >= first && number <= last ? "mark" : "span", { "data-line": number }, text);
  });
  const range = first === last ? `line ${first}` : `lines ${first}–${last}`;
  const caption = el("figcaption", {}, el("bdi", {}, name), file && `, ${file}`, `, ${range}`);
  return el("figure", {}, caption, el("pre", { tabindex: 0 }, shown));
}

/**
 * @param {string} game
 * @param {Pair} pair
 * @param {AbortSignal} signal
 */
async function comparison(game, { a, b, passages }, signal) {
  const [left, right] = await Promise.all(
    [a, b].map(async ({ name, version }) => {
      const { source } = await act("source", { game, name, version }, { signal });
      return new Map(splitFiles(source).map(({ path, text }) => [path, text.split("\n")]));
    }),
  );
  return passages.map(({ a_parts, b_parts }) =>
    el(
      "div",
      { class: "passage" },
      el(
        "div",
        {},
        a_parts.map((part) => excerpt(a, left, part)),
      ),
      el(
        "div",
        {},
        b_parts.map((part) => excerpt(b, right, part)),
      ),
    ),
  );
}

/**
 * @param {string} game
 * @param {Pair} pair
 * @param {AbortSignal} signal
 */
function pairItem(game, pair, signal) {
  const { a, b, score, tokens, passages } = pair;
  const [first, second] = [a, b].map(({ name, owner, version }) => [
    el("strong", {}, el("bdi", {}, name)),
    el("span", { class: "dim" }, ` v${version} by `, el("bdi", {}, owner)),
  ]);
  const size = `${count(tokens, "token")} in ${count(passages.length, "passage")}`;
  const summary = el(
    "summary",
    {},
    el("b", { class: "gold", title: "Score, from 0 to 1" }, score.toFixed(2)),
    el("span", { class: "names" }, first, " and ", second),
    el("span", { class: "dim marks" }, size),
  );
  const body = el("div");
  async function ontoggle() {
    if (!details.open || body.querySelector(".passage")) return;
    fill(body, el("p", { class: "loading" }, "Loading"));
    fill(body, await comparison(game, pair, signal).catch(errorPanel));
  }
  const details = el("details", { ontoggle }, summary, body);
  return details;
}

/** @type {import("./organiser.js").Section} */
export async function copyingSection({ game: { name: game }, query, signal }) {
  const bot = textInput("bot", query.get("bot") ?? "", false);
  const tournament = textInput("tournament", query.get("tournament") ?? "", false);
  Object.assign(tournament, {
    inputMode: "numeric",
    pattern: "[0-9]*",
    placeholder: "Number",
  });
  bot.placeholder = "Any";
  const list = el("div", { class: "pairs" });

  /** @type {File[]} */
  let handedOut = [];
  const ignored = el("span", { class: "dim" });

  async function compare() {
    const ignore = (await Promise.all(handedOut.map(decode))).map(({ source }) => source);
    const filter = {
      game,
      bot: bot.value.trim() || undefined,
      tournament: Number(tournament.value) || undefined,
    };
    fill(list);
    /** @type {{pairs: Pair[]}} */
    const { pairs } = await act("similar", { ...filter, ignore, limit: PAIRS_SHOWN }, { signal });
    signal.throwIfAborted();
    amendAddress(address(["organiser", "copying"], filter));
    const items = pairs.map((pair) => pairItem(game, pair, signal));
    fill(list, items.length ? items : el("p", { class: "empty" }, "No two bots share code."));
  }

  await compare().catch((error) => fill(list, errorPanel(error)));
  const fields = [field("As in tournament", tournament), field("Only this bot", bot)];
  const form = askingForm(fields, el("button", {}, "Compare"), compare);
  const chooser = fileButton(
    "Ignore files that you handed out",
    { name: "ignore", multiple: true },
    (files) => {
      handedOut = files;
      fill(ignored, `Ignoring ${files.map(({ name }) => name).join(", ")}.`);
      form.requestSubmit();
    },
  );
  const more = el("p", { class: "actions" }, chooser, ignored);
  return [el("p", { class: "board-note explanation" }, CAUTION), form, more, list];
}
