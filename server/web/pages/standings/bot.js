// A bot's page: its owner, its current and past ranks, and its versions.

import { IS_ARCHIVE, look, session } from "../../api.js";
import { address, isPlayable } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { dropSecondClicks } from "../author/dialogs.js";
import { withdrawButton } from "../author/versions.js";
import { crossTable, placeOf } from "./board.js";
import { panel, problemReport, rivals, sourceListing, versionList } from "./bot_parts.js";
import { estimateGauge, lastEstimate } from "./estimate.js";
import { followBoard } from "./following.js";
import { LIKELY_RANKS, SHARED_PLACE } from "./key.js";
import { poll, progressBar } from "./progress.js";
import { rankChart } from "./rank_chart.js";
import {
  badge,
  botLink,
  buttonLink,
  explainSeats,
  likelyRanks,
  meanPoints,
  record,
  rounded,
} from "./words.js";

/** @typedef {import("./bot_parts.js").Bot} Bot */
/** @typedef {import("./board.js").Standing} Standing */

/**
 * @param {Bot} bot
 * @param {import("../../routes.js").Visit} visit
 */
function heading(bot, visit) {
  const { game, redraw } = visit;
  const { name, owner, status, reason } = bot;
  const canBePlayed = status === "active" && isPlayable(visit) && game.most_seats > 1;
  const mayChange = owner === session()?.name && isPlayable(visit);
  return [
    el("h1", {}, name),
    el(
      "p",
      { class: "byline" },
      `A ${game.title} bot`,
      owner && [" by ", el("bdi", {}, owner)],
      bot.version && `, at version ${bot.version}`,
      status === "active" ? !IS_ARCHIVE && badge("in play", "good") : badge(status, "bad"),
      bot.benched && badge("benched", "bad"),
    ),
    status === "disqualified" &&
      reason &&
      el("p", { class: "panel error reason" }, "Disqualified: ", reason),
    el(
      "p",
      { class: "actions" },
      canBePlayed &&
        buttonLink(address([game.name, "play"], { opponent: name }), "Play against it", true),
      mayChange && buttonLink(address([game.name, "write"], { bot: name }), "Edit"),
      mayChange && status === "active" && withdrawButton(bot, redraw),
    ),
  ];
}

/**
 * @param {Standing} standing
 * @param {string} place
 * @param {number} entrants
 */
function figures(standing, place, entrants) {
  const { mean, stddev, rating, rating_high } = standing;
  const shown = {
    Place: `${place} of ${entrants}`,
    "Likely ranks": likelyRanks(standing),
    Mean: `${rounded(mean, 3)} ±${rounded(stddev, 3)}`,
    "Won–lost–drawn": record(standing),
    Rating: `${rounded(rating, 0)} ±${rounded(rating_high - rating, 0)}`,
    "Points a run": meanPoints(standing),
  };
  const items = Object.entries(shown)
    .filter(([, value]) => value)
    .map(([term, value]) => el("div", {}, el("dt", {}, term), el("dd", {}, value)));
  const key = [place.startsWith("=") && SHARED_PLACE, likelyRanks(standing) && LIKELY_RANKS];
  const explained = key.filter(Boolean).join(" ");
  return [
    el("dl", { class: "figures" }, items),
    explained && el("p", { class: "dim key" }, explained),
  ];
}

/**
 * @param {Bot} bot
 * @param {import("./board.js").Board} board with its pairs
 */
function lastTournament(bot, board) {
  const { game, name } = bot;
  const { tournament, standings } = board;
  const standing = standings.find((other) => other.name === name);
  if (!standing) return null;
  const opponents = crossTable(board)[standing.rank - 1].flatMap((tally, index) =>
    tally ? [{ ...standings[index], ...tally }] : [],
  );
  const notes = [explainSeats(board), ...standing.notes].filter(Boolean);
  return panel(
    `Tournament ${tournament}${standing.version ? `, with version ${standing.version}` : ""}`,
    figures(standing, placeOf(standing, standings), standings.length),
    notes.map((note) => el("p", { class: "dim" }, note)),
    rivals(bot, opponents, { tournament }),
    el(
      "p",
      { class: "actions" },
      buttonLink(address([game, "matches"], { tournament, bot: name }), "All its matches"),
      buttonLink(address([game, "matrix"], { tournament, bot: name }), "Head to head"),
    ),
  );
}

/**
 * The bot's provisional rank. It keeps updating while the provisional matches are being played.
 * @param {Bot} bot
 * @param {boolean} isRanked whether a tournament has since ranked the bot
 * @param {AbortSignal} signal
 */
async function provisionalStanding(bot, isRanked, signal) {
  const { game, name } = bot;
  const ask = () => look("provisional", { game, name }, signal);
  const gauge = estimateGauge();
  const progress = el("div");
  const playing = el("div", {}, gauge.element, progress);
  /** @param {any} reply */
  function draw({ state, done, total, seconds_left, estimate, standing, problems }) {
    if (state === "running") {
      gauge.show(estimate);
      fill(progress, progressBar("It is playing the field", done, total, seconds_left));
      return [playing];
    }
    if (!standing) return [el("p", { class: "dim" }, "Its matches were cancelled.")];
    const matches = address([game, "matches"], { provisional: 1, bot: name });
    return [
      el("p", { class: "dim" }, `Version ${standing.version} against the field as it then was.`),
      ...(estimate ? lastEstimate(estimate) : []),
      ...figures(standing, placeOf(standing, []), standing.entrants),
      standing.copy_of &&
        el("p", { class: "dim" }, "It is a copy of ", botLink(game, standing.copy_of), "."),
      ...rivals(bot, standing.opponents, { provisional: 1 }),
      ...(problems ? problemReport(game, problems) : []),
      el("p", { class: "actions" }, buttonLink(matches, "Provisional matches")),
    ];
  }
  let reply = await ask();
  const body = el("div", { class: "provisional" }, draw(reply));
  poll(async () => {
    if (reply.state !== "running") return false;
    reply = await ask();
    const parts = draw(reply);
    if (reply.state !== "running") fill(body, parts);
    return true;
  }, signal);
  if (!isRanked) return panel("Provisional standing", body);
  const summary = el("summary", {}, "How it stood before a tournament ranked this version");
  return panel("Provisional standing", el("details", {}, summary, body));
}

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, subject, signal } = visit;
  /** @type {[Bot, import("./board.js").Board]} */
  const [bot, board] = await Promise.all([
    look("bot", { game: game.name, name: subject }, signal),
    look("leaderboard", { game: game.name, pairs: 1 }, signal),
  ]);
  await followBoard(visit, board, { names: [bot.name] });
  const isRanked = bot.is_ranked;
  const provisional = bot.provisional ? await provisionalStanding(bot, isRanked, signal) : null;
  const history = bot.history.filter(({ superseded }) => !superseded);
  const chart = history.length
    ? rankChart(game.name, history)
    : el("p", { class: "empty" }, "It has not been in a tournament yet.");
  const results = [!isRanked && provisional, lastTournament(bot, board)].filter(Boolean);
  const past = [
    !IS_ARCHIVE && panel("Rank over time", chart),
    bot.problems &&
      panel("Problems in the last tournament", problemReport(game.name, bot.problems)),
    isRanked && provisional,
  ];
  const content = el(
    "div",
    { class: "standings" },
    heading(bot, visit),
    el(
      "div",
      { class: "columns" },
      results.length > 0 && el("div", { class: "stack" }, results),
      el("div", { class: "stack" }, past),
    ),
    IS_ARCHIVE
      ? bot.may_read_source && panel("Source", await sourceListing(bot, bot.version, signal))
      : panel("Versions", versionList(bot, signal, visit.redraw)),
  );
  return { title: bot.name, content: dropSecondClicks(content) };
}
