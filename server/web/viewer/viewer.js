// The replay viewer. It knows no game: film.js says what a game's module must give it.

import { el } from "./dom.js";
import { botsOfRun, lastStep, momentAt } from "./film.js";
import { fullScreenButton, keepInView } from "./fit.js";
import { createLogbook, stepsWithErrors } from "./logbook.js";
import { prefersCalm } from "./pen.js";
import { shortScore } from "./places.js";
import { Playhead, SPEEDS } from "./playhead.js";
import { bindShortcuts, playheadShortcuts } from "./shortcuts.js";
import { createButtons, createLink, createTimeline } from "./transport.js";
import { createVerdict, describeResult } from "./verdict.js";

/** @typedef {import("./film.js").Film} Film */
/** @typedef {import("./film.js").Screen} Screen */

/** @type {import("./film.js").Switch} */
const DRAWINGS = { name: "drawings", label: "Bots' drawings", key: "d", isOn: true };

/** Errors that are closer on the timeline than this part of it share a mark. */
const LEAST_ERROR_GAP = 0.02;

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {number} [startAt] the step at which it rests. Without one, it plays at once
 * @property {(step: number) => void} [onStep] is told where it has got to
 * @property {(step: number) => string} [linkTo] the address of a step, which the page then takes
 * @property {HTMLElement} [heading] for a viewer that is its page's whole subject
 * @property {import("./places.js").Manner} [places] how to list them, with more than two seats
 */

/**
 * @param {Film} film
 * @param {import("./film.js").ReplayModule} game
 * @param {Options} [options]
 * @returns {HTMLElement}
 */
export function createViewer(film, game, options = {}) {
  const { signal, startAt, onStep, linkTo, heading, places } = options;
  const { runs, bots, step_name: stepName } = film;
  const screens = createScreens(film, game, signal);
  const end = Math.max(...runs.map(lastStep));
  const playhead = new Playhead(end, runs[0].step_seconds, game.usualSpeed(runs[0]));
  if (startAt !== undefined) playhead.seek(startAt);
  const marks = findMarks(film, screens, end);

  const hasDrawings = bots.some(({ drawings }) => drawings?.length);
  const switches = hasDrawings ? [...game.switches, DRAWINGS] : game.switches;
  const switchedOn = new Set(switches.filter(({ isOn }) => isOn).map(({ name }) => name));
  const toggles = switches.map((each) => createToggle(each, switchedOn, playhead));
  const enlarge = fullScreenButton(() => viewer);
  const marked = marks.map(({ step }) => step);
  const shortcuts = [...playheadShortcuts(playhead, marked), ...toggles.map((t) => t.shortcut)];
  if (enlarge)
    shortcuts.push({ caps: ["F"], does: "full screen", keys: { f: () => enlarge.click() } });

  const stage = el(
    "div",
    { class: "stage" },
    el("div", { class: "screens" }, ...screens.map(({ element }) => element)),
    createTimeline(playhead, marks, stepName),
    el("div", { class: "transport" }, createButtons(playhead, stepName), enlarge),
    followPlayhead(film, screens, playhead, switchedOn),
  );
  const aside = el(
    "div",
    { class: "aside" },
    createVerdict(film, stepName, places),
    el(
      "div",
      { class: "options" },
      toggles.map(({ element }) => element),
      linkTo && createLink(playhead, linkTo),
    ),
    bots.map(({ name, log }) => (log?.length ? createLogbook(name, log, playhead) : null)),
    bindShortcuts(shortcuts, signal),
  );
  const label = { class: "viewer", "aria-label": `${film.title} replay` };
  /** @type {HTMLElement} */
  const viewer = el("section", label, el("div", { class: "layout" }, heading, stage, aside));
  viewer.style.setProperty("--aspect", screens[0].element.style.getPropertyValue("--aspect"));
  viewer.style.setProperty("--screens", String(screens.length));

  if (heading) keepInView(stage, signal);
  signal?.addEventListener("abort", () => playhead.pause());
  if (startAt === undefined && !prefersCalm() && !signal?.aborted) playhead.play();
  playhead.watch(() => onStep?.(playhead.step));
  return viewer;
}

/**
 * Plays a film through with no controls, and faster than usual if it would take too long.
 * @param {Film} film
 * @param {import("./film.js").ReplayModule} game
 * @param {number} longestSeconds
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, ended: Promise<void>}} it has also ended once it is aborted
 */
export function playUnattended(film, game, longestSeconds, signal) {
  signal.throwIfAborted();
  const [run] = film.runs;
  const screens = createScreens(film, game, signal);
  const end = Math.max(...film.runs.map(lastStep));
  const needed = Math.max(game.usualSpeed(run), (end * run.step_seconds) / longestSeconds);
  const playhead = new Playhead(end, run.step_seconds, SPEEDS.find((s) => s >= needed) ?? needed);
  const switchedOn = game.switches.filter(({ isOn }) => isOn).map(({ name }) => name);
  followPlayhead(film, screens, playhead, new Set(switchedOn));
  signal.addEventListener("abort", () => playhead.pause());
  playhead.play();
  return {
    element: el("div", { class: "screens" }, ...screens.map(({ element }) => element)),
    ended: new Promise((resolve) => playhead.watch(() => playhead.isPlaying || resolve())),
  };
}

/**
 * @param {Film} film
 * @param {import("./film.js").ReplayModule} game
 * @param {AbortSignal} [signal]
 */
function createScreens(film, game, signal) {
  return film.runs.map((run, index) => {
    const names = botsOfRun(film, index).map(({ name }) => name);
    return game.createScreen(run, names, signal);
  });
}

/**
 * Keeps the screens at the playhead's time.
 * @param {Film} film
 * @param {Screen[]} screens
 * @param {Playhead} playhead
 * @param {Set<string>} switches those that are on
 * @returns {HTMLElement} which tells a screen reader what they show
 */
function followPlayhead(film, screens, playhead, switches) {
  const status = el("p", { class: "unseen", role: "status" });
  const drawn = film.runs.map((_, run) => botsOfRun(film, run).map((bot) => new Map(bot.drawings)));
  playhead.watch(() => {
    const descriptions = film.runs.map((run, index) => {
      const moment = { ...momentAt(run, playhead.time), switches };
      if (switches.has(DRAWINGS.name)) {
        moment.drawings = drawn[index].map((byStep) => byStep.get(moment.step) ?? []);
      }
      screens[index].show(moment);
      screens[index].announce(moment.step === lastStep(run) && describeEnd(film, index));
      return screens[index].describe(moment);
    });
    const picture = `${film.step_name} ${playhead.step}. ${descriptions.join(" ")}`;
    const said = playhead.isPlaying ? "Playing" : picture;
    if (status.textContent !== said) status.textContent = said;
  });
  return status;
}

/**
 * The step that an address names as `t`, if it does.
 * @param {URLSearchParams} query
 */
export function stepIn(query) {
  const step = Number.parseInt(query.get("t") ?? "", 10);
  return Number.isNaN(step) ? undefined : step;
}

/**
 * @param {Film} film
 * @param {Screen[]} screens
 * @param {number} end
 * @returns {import("./transport.js").Mark[]} in the order of their steps
 */
function findMarks(film, screens, end) {
  const marks = screens.flatMap((screen, run) => {
    const bots = botsOfRun(film, run);
    const forfeits = bots.flatMap(({ name, forfeit }, seat) =>
      forfeit ? [{ step: forfeit.step, seat, label: `${name} forfeits` }] : [],
    );
    return [...screen.markers(), ...forfeits].map(({ step, seat, label }) => {
      return { step, label, bot: run * bots.length + seat, colour: screen.colours[seat] };
    });
  });
  const errors = film.bots.flatMap(({ name, log = [] }, bot) => {
    /** @type {import("./transport.js").Mark[]} */
    const apart = [];
    for (const step of stepsWithErrors(log)) {
      const gap = step - (apart.at(-1)?.step ?? -Infinity);
      if (gap > LEAST_ERROR_GAP * end) apart.push({ step, bot, label: `An error in ${name}` });
    }
    return apart;
  });
  return [...marks, ...errors].sort((a, b) => a.step - b.step);
}

/**
 * @param {Film} film
 * @param {number} run
 */
function describeEnd(film, run) {
  if (film.runs.length === 1) return describeResult(film);
  return film.bots[run].forfeit ? "Forfeited" : `Finished on ${shortScore(film.scores[run])}`;
}

/**
 * @param {import("./film.js").Switch} which
 * @param {Set<string>} switchedOn
 * @param {Playhead} playhead
 */
function createToggle({ name, label, key }, switchedOn, playhead) {
  const onchange = () => {
    if (!switchedOn.delete(name)) switchedOn.add(name);
    playhead.seek(playhead.time);
  };
  const box = el("input", { type: "checkbox", name, checked: switchedOn.has(name), onchange });
  return {
    element: el("label", { class: "switch" }, box, label),
    shortcut: { caps: [key.toUpperCase()], does: name, keys: { [key]: () => box.click() } },
  };
}
