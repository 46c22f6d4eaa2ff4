// A stored match: its replay, or its result alone if there is no replay to show.

import { look } from "../../api.js";
import { downloadLink } from "../../downloads.js";
import { Refusal } from "../../errors.js";
import { loadReplayModule } from "../../game_modules.js";
import { address, isSameName } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { createPlaces } from "../../viewer/places.js";
import { createVerdict, titleOf } from "../../viewer/verdict.js";
import { createViewer, stepIn } from "../../viewer/viewer.js";
import { followBots } from "../standings/following.js";

/** @typedef {import("../../viewer/film.js").Match & {game: string, tournament: number | null}} Match */

/** Why a match that exists may have no film, by the code of the refusal. */
const EXCUSES = new Map([
  ["gone", "This replay has been dropped to save space. Only its result is kept."],
  ["too_large", "This match is too long to show. Its replay can still be downloaded and verified."],
  [
    "other_library",
    "This match was played on another kind of processor, or with another version of its game's " +
      "library, so this server cannot show it. Its result stands.",
  ],
  [
    "not_filmed",
    "To keep this site small, only some matches can be watched here. To see this one, " +
      "download its replay and give it to koth replay html.",
  ],
]);

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, subject: id, query, signal } = visit;
  // Asking for a film that has gone would put an error in the console, so the match comes first.
  const [{ match }, replayModule] = await Promise.all([
    look("match", { match: id }, signal),
    loadReplayModule(game.pages, signal),
  ]);
  if (match.game !== game.name) throw new Error(`That is not a match of ${game.title}.`);

  const names = /** @type {Match} */ (match).bots.map(({ name }) => name);
  await followBots(visit, names);
  const heading = billing(match, id, names);
  /** @type {import("../../viewer/places.js").Manner} */
  const places = {
    isMarked: (name) => isSameName(name, query.get("bot") ?? ""),
    linkOf: (name, seat) =>
      match.counted.places[seat] !== null && address([game.name, "bot", name]),
  };
  const correction = names.length > 2 ? recount(match, places) : benching(match.counted, names);
  heading.append(correction || "");
  /** @param {string} code */
  const excuse = (code) =>
    el(
      "div",
      {},
      heading,
      el("p", { class: "panel excuse" }, EXCUSES.get(code)),
      createVerdict(match, game.step_name, places),
    );
  const watch = async () => {
    try {
      return createViewer(await look("film", { match: id }, signal), replayModule, {
        signal,
        heading,
        places,
        startAt: stepIn(query),
        linkTo: (step) => address([game.name, "match", id], { bot: query.get("bot"), t: step }),
      });
    } catch (error) {
      if (error instanceof Refusal && EXCUSES.has(error.code)) return excuse(error.code);
      throw error;
    }
  };
  const content = match.has_replay ? await watch() : excuse("gone");
  return { title: titleOf(names).join(""), content };
}

/**
 * The places that count, if they are not those of the play.
 * @param {Match & {counted: {places: (number | null)[], reason: string}}} match
 * @param {import("../../viewer/places.js").Manner} manner
 */
function recount({ bots, places, counted }, manner) {
  if (counted.reason === "voided")
    return el("p", { class: "panel benching" }, "This match counts for nobody.");
  if (counted.places.every((place, seat) => place === places[seat])) return null;
  return el(
    "details",
    { class: "panel benching" },
    el("summary", {}, "A bot was benched or removed, so other places count."),
    createPlaces({ bots, places: counted.places }, manner),
  );
}

/**
 * @param {{winner: number | null, reason: string}} counted
 * @param {string[]} names
 */
function benching({ winner, reason }, names) {
  const how =
    winner === null
      ? "Both bots were benched, so this match counts as a draw"
      : `${names[1 - winner]} was benched, so this match counts as a win for ${names[winner]}`;
  return reason === "benched" && el("p", { class: "panel benching" }, how, ", however it went.");
}

/**
 * @param {Match & {has_replay: boolean}} match
 * @param {string} id
 * @param {string[]} names
 */
function billing({ game, tournament, has_replay }, id, names) {
  const bots = names.map((name) => el("a", { href: address([game, "bot", name]) }, name));
  const board = address([game, "leaderboard"], { tournament });
  const file = `api/v1/replay?${new URLSearchParams({ match: id })}`;
  const links = el(
    "p",
    { class: "dim" },
    tournament ? el("a", { href: board }, `Tournament ${tournament}`) : "For a provisional rank",
    has_replay && [
      " · ",
      downloadLink("Download the replay", { href: file, download: `${id}.koth` }),
    ],
  );
  return el("div", { class: "billing" }, el("h1", {}, titleOf(bots)), links);
}
