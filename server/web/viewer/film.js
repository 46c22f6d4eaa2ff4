// What the viewer is given: a film (see docs/replays.md), and the module that draws its game.

/**
 * Each of `stage_changes` is a step, and the stage that holds from that step's scene on. In a live
 * game both lists grow, and a rewind replaces their ends.
 * @template [Stage=any]
 * @template [Scene=any]
 * @typedef {{step_seconds: number, stage: Stage, scenes: Scene[],
 *   stage_changes: [number, Stage][]}} Run
 */

/**
 * @typedef {["line", number, number, number, number, string]
 *   | ["circle", number, number, number, string]
 *   | ["text", number, number, string, string]} Shape
 */

/**
 * @typedef {object} Bot
 * @property {string} name
 * @property {string} [colour] with more than two seats
 * @property {{message: string, step: number} | null} forfeit
 * @property {number} [errors]
 * @property {string | null} [first_error]
 * @property {[number, string][]} [log]
 * @property {[number, Shape[]][]} [drawings]
 * @property {number | null} [drawings_cut_at] the step at which they reached their limit
 */

/**
 * @typedef {{seed: string, scores: number[], places: (number | null)[], winner: number | null,
 *   bots: Bot[]}} Match
 * @typedef {Match & {title: string, step_name: string, runs: Run[]}} Film
 */

/**
 * @typedef {{step: number, seat: number, label: string}} Marker
 * @typedef {{name: string, label: string, key: string, isOn?: boolean}} Switch
 */

/**
 * What a screen is asked to show.
 * @template [Stage=any]
 * @template [Scene=any]
 * @typedef {object} Moment
 * @property {number} time `step`, plus the fraction of the way to the next
 * @property {number} step
 * @property {Scene} scene
 * @property {Stage} stage the one that holds at this step
 * @property {Set<string>} switches the names of those that are on
 * @property {Shape[][]} drawings for each seat, what its bot drew at this step
 */

/**
 * Shows one run, on any kind of surface.
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {string[]} colours of each seat
 * @property {(moment: Moment) => void} show whose result must not depend on earlier calls
 * @property {(moment: Moment) => string} describe the picture in words
 * @property {(...content: import("./dom.js").Child[]) => void} announce puts a notice over the
 *   picture, or with no content takes it down
 * @property {() => Marker[]} markers
 */

/**
 * What games/GAME/replay.js exports. docs/game-pages.md explains each.
 * @typedef {object} ReplayModule
 * @property {(run: Run, names: string[], signal?: AbortSignal) => Screen} createScreen
 * @property {(run: Run) => number} usualSpeed of a replay, as a multiple of real time
 * @property {Switch[]} switches
 * @property {boolean} [hasStyle] whether the game's folder has a style.css
 */

/**
 * The bots of a film either share one run, or have one each.
 * @param {Film} film
 * @param {number} run
 */
export function botsOfRun(film, run) {
  const seats = film.bots.length / film.runs.length;
  return film.bots.slice(run * seats, (run + 1) * seats);
}

/** @param {Run} run */
export function lastStep(run) {
  return run.scenes.length - 1;
}

/**
 * A moment with no switch on and no drawings. A time past the run's end gives its last scene.
 * @param {Run} run
 * @param {number} wanted a time in steps
 * @returns {Moment}
 */
export function momentAt(run, wanted) {
  const time = Math.min(wanted, lastStep(run));
  const step = Math.floor(time);
  const stage = run.stage_changes.findLast(([from]) => from <= step)?.[1] ?? run.stage;
  return { time, step, scene: run.scenes[step], stage, switches: new Set(), drawings: [] };
}

/**
 * Returns a function that gives the events of the run so far. It looks at each scene only once,
 * and forgets the events of scenes that a rewind has withdrawn.
 * @template Scene, Event
 * @param {Run<any, Scene>} run
 * @param {(before: Scene, after: Scene, step: number) => Event[]} find `step` is that of `after`
 */
export function trackEvents({ scenes }, find) {
  /** @type {Event[]} */
  const events = [];
  const seen = [{ scene: scenes[0], eventCount: 0 }];
  return () => {
    while (seen[seen.length - 1].scene !== scenes[seen.length - 1]) seen.pop();
    events.length = seen[seen.length - 1].eventCount;
    for (let step = seen.length; step < scenes.length; step++) {
      events.push(...find(scenes[step - 1], scenes[step], step));
      seen.push({ scene: scenes[step], eventCount: events.length });
    }
    return events;
  };
}
