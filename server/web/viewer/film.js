// What the viewer is given: a film (see docs/replays.md), and the module that draws its game.

/**
 * In a live game, `scenes` grows.
 * @template [Stage=any]
 * @template [Scene=any]
 * @typedef {{step_seconds: number, stage: Stage, scenes: Scene[]}} Run
 */

/**
 * @typedef {["line", number, number, number, number, string]
 *   | ["circle", number, number, number, string]
 *   | ["text", number, number, string, string]} Shape
 */

/**
 * @typedef {object} Bot
 * @property {string} name
 * @property {{message: string, step: number} | null} forfeit
 * @property {number} [errors]
 * @property {string | null} [first_error]
 * @property {[number, string][]} [log]
 * @property {[number, Shape[]][]} [drawings]
 */

/**
 * @typedef {{seed: string, scores: number[], winner: number | null, bots: Bot[]}} Match
 * @typedef {Match & {title: string, step_name: string, runs: Run[]}} Film
 */

/**
 * @typedef {{label: string, value: string | number, note?: string, colour?: string}} Gauge
 * @typedef {{step: number, seat: number, label: string}} Marker
 * @typedef {{name: string, label: string, key: string, isOn?: boolean}} Switch
 */

/**
 * Shows one run. A time is a step and a fraction, and its picture depends on no earlier call.
 * @typedef {object} Painter
 * @property {number} width of the picture, in the units that `paint` is handed
 * @property {number} height
 * @property {string[]} colours of each seat
 * @property {(pen: CanvasRenderingContext2D, time: number, switches: Set<string>) => void} paint
 *   which leaves the pen in the game's own coordinates
 * @property {(step: number) => Gauge[]} gauges
 * @property {(step: number) => string} describe the picture in words
 * @property {() => Marker[]} markers
 */

/**
 * One of a player's buttons. `keys` are KeyboardEvent codes, and `place` is an area of the pad.
 * @typedef {{action: string, symbol: string, keys: string[], hint: string,
 *   place: "up" | "left" | "down" | "right" | "fire"}} Control
 */

/**
 * Makes orders of the actions whose buttons are down, oldest first. It is asked whenever they
 * change and after every scene, and gives null to leave the orders as they are.
 * @typedef {(held: string[], justPressed?: string) => string[] | null} Pilot
 */

/**
 * What games/GAME.js exports.
 * @typedef {object} GameModule
 * @property {(run: Run, names: string[]) => Painter} createPainter
 * @property {(run: Run) => number} usualSpeed of a replay, as a multiple of real time
 * @property {Switch[]} switches
 * @property {string[]} seats their names
 * @property {Control[]} controls
 * @property {(run: Run) => Pilot} createPilot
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
 * Returns a function that gives the events of the run so far. It looks at each step only once.
 * @template Scene, Event
 * @param {Run<any, Scene>} run
 * @param {(before: Scene, after: Scene, step: number) => Event[]} find `step` is that of `after`
 */
export function chronicle({ scenes }, find) {
  /** @type {Event[]} */
  const events = [];
  let step = 1;
  return () => {
    for (; step < scenes.length; step++) events.push(...find(scenes[step - 1], scenes[step], step));
    return events;
  };
}
