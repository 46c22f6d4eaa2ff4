// The screen of Stickman Fight, for a replay or a player.

import * as THREE from "../../lib/three/three.module.js";
import { trackEvents } from "../../viewer/film.js";
import { clockFace, noise, prefersCalm } from "../../viewer/pen.js";
import { createThreeScreen } from "../../viewer/three_screen.js";
import { createArena, FLOOR, WALL } from "./arena.js";
import { ARENA, HEAD, poseAt, STEPS_A_SECOND } from "./body.js";
import { stepsLeft } from "./bout.js";
import { COIN_SECONDS, createCoins } from "./coins.js";
import { paintHealthBar, paintSparks, paintTrail } from "./effects.js";
import { createFighter } from "./fighter.js";

/**
 * @typedef {import("./body.js").Run} Run
 * @typedef {import("./body.js").Scene} Scene
 * @typedef {import("./effects.js").Event} Event
 * @typedef {import("../../viewer/three_screen.js").Model<import("./body.js").Stage, Scene>} Model
 */

/** The damage from which a hit is heavy. */
export const HEAVY_DAMAGE = 12;

const WIDTH = ARENA.width + 2 * WALL;
const HEIGHT = ARENA.height + FLOOR;
/** The fighters' colours, as they can be read on a dark page. */
const INKS = ["#ffa63d", "#7f9cff"];
const [FLASH_STEPS, SHAKE_STEPS, DRAIN_STEPS] = [5, 16, 40];

/**
 * The point of the arena that is at a place in the window.
 * @param {DOMRect} picture
 * @param {{clientX: number, clientY: number}} place
 */
export function pointAt({ left, bottom, width, height }, { clientX, clientY }) {
  return [
    (WIDTH * (clientX - left)) / width - WALL,
    (HEIGHT * (bottom - clientY)) / height - FLOOR,
  ];
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {number} step
 * @returns {Event[]}
 */
function findEvents(before, { fighters, impacts }, step) {
  return impacts.map((impact) => {
    const coins = fighters[impact.seat].coins - before.fighters[impact.seat].coins;
    return { ...impact, step, coins };
  });
}

/**
 * The damage of some hits, each fading to nothing over a number of steps.
 * @param {Event[]} events
 * @param {number} time
 * @param {number} steps
 */
function fadingDamage(events, time, steps) {
  return events.reduce((sum, e) => sum + e.damage * Math.max(0, 1 - (time - e.step) / steps), 0);
}

/**
 * @param {Run} run
 * @param {() => Event[]} allEvents
 * @returns {Pick<Model, "world" | "update">}
 */
function createWorld(run, allEvents) {
  const arena = createArena();
  const coins = createCoins();
  const fighters = INKS.map((_, seat) => createFighter(seat, run.stage.weapon));
  const world = new THREE.Scene();
  world.add(arena.group, coins.mesh, ...fighters.map(({ group }) => group));

  /** @type {Model["update"]} */
  function update({ time, scene }, pen) {
    const since = time - COIN_SECONDS * STEPS_A_SECOND;
    const events = allEvents().filter(({ step }) => step > since && step <= time);
    const isCalm = prefersCalm();
    const shake = isCalm ? 0 : Math.min(0.012 * fadingDamage(events, time, SHAKE_STEPS), 0.3);
    const [x, y] = [0, 0.5].map((axis) => shake * (2 * noise(Math.floor(time) + axis) - 1));
    world.position.set(WALL + x, FLOOR + y, 0);
    pen.translate(WALL + x, FLOOR + y);
    arena.arrange(isCalm ? 0 : time / STEPS_A_SECOND);
    coins.arrange(events, time);

    const poses = fighters.map((_, seat) => poseAt(run, seat, time));
    for (const [seat, { health }] of scene.fighters.entries()) {
      const taken = events.filter((event) => event.seat !== seat);
      const isFlashing = !isCalm && fadingDamage(taken, time, FLASH_STEPS) > 0;
      fighters[seat].arrange(poses[seat], poses[1 - seat][HEAD], { isFlashing, isOut: !health });
      paintTrail(pen, run, seat, time, INKS[seat]);
      paintHealthBar(pen, poses[seat][HEAD], health, fadingDamage(taken, time, DRAIN_STEPS));
    }
    for (const event of events) paintSparks(pen, event, time);
  }
  return { world, update };
}

/**
 * @param {Run} run
 * @param {string[]} names
 * @param {Model["gauges"]} gauges
 * @param {AbortSignal} [signal]
 */
export function createStickmanScreen(run, names, gauges, signal) {
  const allEvents = trackEvents(run, findEvents);
  /** @type {Model} */
  const model = {
    ...createWorld(run, allEvents),
    width: WIDTH,
    height: HEIGHT,
    slant: [0, 0.22],
    colours: INKS,
    gauges,
    describe: ({ scene }) =>
      scene.fighters
        .map(({ health, coins }, seat) => `${names[seat]}: health ${health}, coins ${coins}.`)
        .join(" "),
    markers: () =>
      allEvents()
        .filter(({ damage }) => damage >= HEAVY_DAMAGE)
        .map(({ step, seat, kind, damage }) => ({
          step,
          seat,
          label: `${names[seat]} lands a ${kind} for ${damage}`,
        })),
  };
  const screen = createThreeScreen(run, model, signal);
  screen.element.querySelector(".gauges")?.setAttribute("lang", "fr");
  return screen;
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} [label]
 * @returns {import("../../viewer/canvas_screen.js").Gauge}
 */
export function coinGauge({ fighters }, seat, label = "") {
  return { label, value: `Pièces : ${fighters[seat].coins}`, colour: INKS[seat] };
}

/**
 * @param {Run} run
 * @param {number} step
 * @param {string} [label]
 * @returns {import("../../viewer/canvas_screen.js").Gauge}
 */
export function clockGauge(run, step, label = "") {
  return { label, value: clockFace(stepsLeft(run, step) / STEPS_A_SECOND) };
}
