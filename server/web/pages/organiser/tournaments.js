// The organiser's view of the schedule and of a game's tournaments, and their marks.

import { act, look } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { ask, button, tell } from "../author/dialogs.js";
import { bracketAddress, isOnShow } from "../knockout/ties.js";
import { panel } from "../standings/bot_parts.js";
import { changeWatcher, poll, progressBar } from "../standings/progress.js";
import { describeSchedule } from "../standings/schedule.js";
import { badge, count, moment, tournamentName } from "../standings/words.js";
import { actOnMarks } from "./affected.js";
import { row } from "./controls.js";
import { knockoutActions, startKnockout } from "./knockouts.js";
import { marksPanel, saveMarks } from "./marks.js";

const PAGE_SIZE = 20;

/** @typedef {import("../standings/progress.js").Status} Status */
/** @typedef {import("../standings/tournaments.js").Tournament} Tournament */
/** @typedef {() => Promise<unknown>} Refresh */

/**
 * @param {Tournament | null} listed null for every hidden tournament, in all games
 * @param {Refresh} refresh
 */
function reveal(listed, refresh) {
  const title = listed ? `Reveal ${tournamentName(listed)}?` : "Reveal all hidden results?";
  const whose =
    listed?.kind === "knockout" ? "The standings that seeded it" : "Its standings and matches";
  const what = listed ? whose : "The standings and matches of every game";
  const text =
    `${what} become public at once, on the big screen too, with the tournaments that were ` +
    "hidden for their sake. A knock-out shows its draw, and none of its ties. " +
    "This cannot be undone.";
  ask({ title, text, verb: "Reveal", isFinal: true }, async () => {
    /** @type {{revealed: (Tournament & {game: string})[]}} */
    const { revealed } = await act("reveal", { tournament: listed?.tournament });
    const items = revealed.map((each) => el("li", {}, `${tournamentName(each)}, ${each.game}`));
    if (!listed) tell(items.length ? "Revealed" : "Nothing was revealed", el("ul", {}, items));
    await refresh();
  });
}

/**
 * @param {Tournament} listed
 * @param {Refresh} refresh
 */
function cancel(listed, refresh) {
  const title = `Cancel ${tournamentName(listed)}?`;
  const text = "It publishes nothing, and the last leaderboard stands.";
  ask({ title, text, verb: "Cancel it", isFinal: true }, () =>
    act("cancel", { tournament: listed.tournament }).then(refresh),
  );
}

/**
 * @param {Tournament} listed
 * @param {Refresh} refresh
 */
function recount(listed, refresh) {
  const name = tournamentName(listed);
  const text =
    "Its leaderboard is published again from the same matches, without the bots that are now " +
    "disqualified.";
  const box = el("input", { type: "checkbox", name: "withdrawn" });
  const details = [
    el("p", { class: "ticks" }, el("label", {}, box, "Leave out withdrawn bots too")),
  ];
  /** @param {{removed: string[]}} reply */
  function report({ removed }) {
    tell(`${name} is recounted`, el("p", {}, `Left out: ${removed.join(", ") || "nobody"}.`));
    return refresh();
  }
  ask({ title: `Recount ${name}?`, text, details, verb: "Recount" }, () =>
    actOnMarks("recount", { tournament: listed.tournament, withdrawn: box.checked }, report),
  );
}

/**
 * @param {string} game
 * @param {Tournament} listed
 * @param {HTMLElement | undefined} progress
 * @param {Refresh} refresh
 */
function tournamentRow(game, listed, progress, refresh) {
  const { tournament, kind, round, state, hidden, superseded, entrants, winner } = listed;
  const again = { game, round: round ?? undefined, final: kind === "final" };
  const isFinished = state === "finished";
  const isKnockout = kind === "knockout";
  const isBeingRevealed = listed.ties_shown !== null;
  const name = el("strong", {}, tournamentName(listed));
  const href = isKnockout
    ? bracketAddress({ game, tournament })
    : address([game, "leaderboard"], { tournament });
  const facts = [
    !isKnockout && (kind === "forced" ? "run by you" : kind),
    count(entrants, "bot"),
    isFinished ? moment(listed.finished_at) : state,
    isBeingRevealed && `${count(listed.ties_shown ?? 0, "tie")} revealed`,
    // A champion's name would be here while the big screen is still playing the final.
    winner && !superseded && !isKnockout && ["won by ", el("bdi", {}, winner)],
  ];
  return row(
    [
      isOnShow(listed) ? el("a", { href }, name) : name,
      superseded ? badge("superseded", "dim") : hidden && badge("hidden", "gold"),
      el(
        "p",
        { class: "facts" },
        facts.map((fact) => fact && el("span", {}, fact)),
      ),
      progress,
    ],
    [
      hidden &&
        !superseded &&
        !isBeingRevealed &&
        (isFinished || (progress && !isKnockout)) &&
        button(isKnockout ? "Reveal the draw" : "Reveal", () => reveal(listed, refresh), "primary"),
      ...(isBeingRevealed && !superseded ? knockoutActions(listed, refresh) : []),
      isFinished && !isKnockout && button("Marks", () => saveMarks(game, { tournament })),
      isFinished && !isKnockout && button("Recount", () => recount(listed, refresh)),
      state === "cancelled" &&
        !superseded &&
        !isKnockout &&
        (round || again.final) &&
        button("Play it again", () => actOnMarks("run", again, refresh)),
      progress && button("Cancel", () => cancel(listed, refresh)),
    ],
  );
}

/**
 * @param {import("../../routes.js").Game} game
 * @param {Status} status
 */
function schedule(game, status) {
  const { rounds = [], now = "" } = status;
  const rows = rounds
    .filter(({ games }) => games.includes(game.name))
    .map(({ name, deadline, hidden, knockout }) =>
      row(
        [
          el("strong", {}, name),
          hidden && deadline > now && badge("will be hidden", "gold"),
          knockout && badge(`knock-out of ${knockout}`, "dim"),
          el("p", { class: "dim" }, deadline > now ? "Closes " : "Closed ", moment(deadline)),
        ],
        [deadline <= now && button("Marks", () => saveMarks(game.name, { round: name }))],
      ),
    );
  return [el("p", {}, describeSchedule(status, [game])), el("ul", { class: "rounds" }, rows)];
}

/** @param {Refresh} refresh */
function reloadControl(refresh) {
  const outcome = el("span", { role: "status" });
  /** @param {{needs_restart: string | null}} reply */
  async function report({ needs_restart }) {
    await refresh();
    fill(outcome, "Reloaded.", needs_restart && ` These need a restart: ${needs_restart}.`);
  }
  function reload() {
    fill(outcome);
    return actOnMarks("reload", {}, report);
  }
  return [
    el("p", { class: "dim" }, "To change the schedule, edit the server's configuration file."),
    el("p", { class: "actions" }, button("Reload the configuration", reload), outcome),
  ];
}

/** @type {import("./organiser.js").Section} */
export async function tournamentsSection(visit) {
  const { query, signal } = visit;
  const { name: game, title } = visit.game;
  const before = query.get("before");
  const [timetable, list] = [el("div"), el("div", { class: "tournaments" })];
  const [hasScheduleChanged, hasListChanged] = [changeWatcher(), changeWatcher()];
  /** @type {Map<number, HTMLElement>} of the tournaments that are running */
  let bars = new Map();

  /** @param {Tournament[]} tournaments */
  function drawList(tournaments) {
    if (tournaments.length === 0) return [el("p", { class: "empty" }, "None yet.")];
    const rows = tournaments.map((each) =>
      tournamentRow(game, each, bars.get(each.tournament), refresh),
    );
    const last = tournaments.at(PAGE_SIZE - 1)?.tournament;
    const older = address(["organiser", "tournaments"], { game, before: last });
    return [el("ul", {}, rows), last && el("a", { class: "button", href: older }, "Older")];
  }

  async function refresh() {
    /** @type {[Status, {tournaments: Tournament[]}]} */
    const [status, { tournaments }] = await Promise.all([
      look("status", { limit: 1 }, signal),
      look("tournaments", { game, before, limit: PAGE_SIZE }, signal),
    ]);
    bars = new Map(
      status.running.map(({ tournament, queued, done, total, seconds_left }) => {
        const bar = progressBar(queued ? "Waiting its turn" : "Playing", done, total, seconds_left);
        return [tournament, fill(bars.get(tournament) ?? el("div"), bar)];
      }),
    );
    const { rounds = [], now = "", next_run, games = [] } = status;
    const dates = [
      ...rounds.map(({ deadline }) => deadline),
      ...[...rounds, ...games].map(({ plays_at }) => plays_at),
    ];
    const passed = dates.map((date) => date && date <= now);
    if (hasScheduleChanged([rounds, passed, next_run, games]))
      fill(timetable, schedule(visit.game, status));
    if (hasListChanged([tournaments, [...bars.keys()]])) fill(list, drawList(tournaments));
    return bars.size > 0 || status.due;
  }

  await refresh();
  poll(refresh, signal);
  const actions = el(
    "p",
    { class: "actions" },
    button("Run one now", () => act("run", { game }).then(refresh)),
    button("Run a knock-out", () => startKnockout(game, refresh)),
    button("Reveal all", () => reveal(null, refresh)),
  );
  const panels = [
    panel(`${title} tournaments`, actions, list),
    el("div", {}, marksPanel(game), panel("Schedule", timetable, reloadControl(refresh))),
  ];
  return [el("div", { class: "sides" }, panels)];
}
