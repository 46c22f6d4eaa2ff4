// Spacewar for the viewer. engine/games/spacewar/scene.h says what a scene holds.

import { chronicle } from "../../viewer/film.js";
import { glide } from "../../viewer/pen.js";
import { COLOURS, drawEffect, drawMissile, drawShip, drawSky } from "./art.js";

/**
 * @typedef {{width: number, height: number, frames: number, stock: number, sun: number[],
 *   hulls: number[][][]}} Stage
 * @typedef {{scores: number[], ships: number[][], missiles: number[][]}} Scene
 * @typedef {import("../../viewer/film.js").Run<Stage, Scene>} Run
 * @typedef {import("./art.js").Effect} Effect
 */

const AWAY = 2;
const WRECKED = 4;
const EXPLODED = 5;
const SHAPES = ["whole", "left wing only", "right wing only", "nose only"];
const BADGES = ["▲", "△"];
const TRAIL_FRAMES = 7;

export const seats = ["red", "blue"];

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [];

/** @type {import("../../viewer/film.js").Control[]} */
export const controls = [
  { action: "turn left", symbol: "↺", place: "left", keys: ["ArrowLeft", "KeyA"], hint: "← A" },
  { action: "turn right", symbol: "↻", place: "right", keys: ["ArrowRight", "KeyD"], hint: "→ D" },
  { action: "fire engine", symbol: "Thrust", place: "up", keys: ["ArrowUp", "KeyW"], hint: "↑ W" },
  { action: "fire missile", symbol: "Fire", place: "fire", keys: ["Space"], hint: "Space" },
  { action: "hyperspace", symbol: "Jump", place: "down", keys: ["ArrowDown", "KeyS"], hint: "↓ S" },
];

export function usualSpeed() {
  return 1;
}

/** @returns {import("../../viewer/film.js").Pilot} */
export function createPilot() {
  return (held) => held;
}

/** @param {number[]} ship */
function readShip([x, y, rot, shape, status, stock, burning]) {
  const isOnField = status !== AWAY && status !== EXPLODED;
  return { x, y, rot, shape, status, stock, burning, isOnField, isAlive: status <= AWAY };
}

/**
 * @param {Scene} before
 * @param {Scene} after
 */
function startsRound(before, after) {
  /** @param {Scene} scene */
  const bothLive = ({ ships }) => ships.every((ship) => readShip(ship).isAlive);
  return !bothLive(before) && bothLive(after);
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {number} step
 * @returns {Effect[]}
 */
function findEffects(before, after, step) {
  if (startsRound(before, after)) return [];
  return seats.flatMap((_, seat) => {
    const [was, is] = [readShip(before.ships[seat]), readShip(after.ships[seat])];
    const { x, y } = is.isOnField ? is : was;
    /** @param {Effect["kind"]} kind */
    const effect = (kind) => [{ kind, step, seat, x, y }];
    if (was.isAlive && !is.isAlive) return effect(was.isOnField ? "death" : "loss");
    if (was.status === WRECKED && is.status === EXPLODED) return effect("explosion");
    if (was.isOnField !== is.isOnField) return effect(is.isOnField ? "arrival" : "departure");
    return was.shape === is.shape ? [] : effect("damage");
  });
}

/**
 * Where a missile is at a time, and then where it was in the frames before.
 * @param {Run} run
 * @param {number} id
 * @param {number} time
 */
function trailOf({ stage, scenes }, id, time) {
  const step = Math.floor(time);
  /** @param {number} at */
  const placeAt = (at) => scenes[at]?.missiles.find(([other]) => other === id)?.slice(1);
  /** @type {(from: number[], to: number[], part: number) => number[]} */
  const towards = ([x, y], to, part) => [
    glide(x, to[0], part, stage.width),
    glide(y, to[1], part, stage.height),
  ];
  const here = placeAt(step) ?? [];
  const trail = [towards(here, placeAt(step + 1) ?? here, time - step)];
  for (let age = 0; age < TRAIL_FRAMES; age++) {
    const place = placeAt(step - age);
    if (place) trail.push(towards(trail[trail.length - 1], place, 1));
  }
  return trail;
}

/**
 * @param {Run} run
 * @param {number} seat
 * @param {number} time
 */
function shipAt({ stage, scenes }, seat, time) {
  const step = Math.floor(time);
  const [before, after = before] = scenes.slice(step, step + 2);
  const [from, to] = [readShip(before.ships[seat]), readShip(after.ships[seat])];
  const part = to.isOnField && !startsRound(before, after) ? time - step : 0;
  return {
    ...from,
    x: glide(from.x, to.x, part, stage.width),
    y: glide(from.y, to.y, part, stage.height),
    rot: glide(from.rot, to.rot, part, 360),
  };
}

/** @param {ReturnType<typeof readShip>} ship */
function describeShip({ isAlive, isOnField, shape, stock }) {
  if (!isAlive) return "destroyed";
  if (!isOnField) return "in hyperspace";
  return `${SHAPES[shape]}, ${stock} ${stock === 1 ? "missile" : "missiles"}`;
}

/**
 * @param {Run} run
 * @param {string[]} names
 * @returns {import("../../viewer/film.js").Painter}
 */
export function createPainter(run, names) {
  const { stage, scenes } = run;
  const effects = chronicle(run, findEffects);
  /** @param {number} step */
  const clock = (step) => {
    const seconds = Math.ceil((stage.frames - step) * run.step_seconds);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  return {
    width: stage.width,
    height: stage.height,
    colours: COLOURS,

    paint(pen, time) {
      drawSky(pen, stage, time);
      for (const [id] of scenes[Math.floor(time)].missiles) {
        drawMissile(pen, stage, id % 2, trailOf(run, id, time));
      }
      for (const [seat, name] of names.entries()) {
        const ship = shipAt(run, seat, time);
        if (ship.isOnField) drawShip(pen, stage, { ...ship, seat, name }, time);
      }
      for (const effect of effects()) drawEffect(pen, stage, effect, time - effect.step);
    },

    gauges(step) {
      const [red, blue] = names.map((name, seat) => {
        const { stock, isAlive, isOnField } = readShip(scenes[step].ships[seat]);
        const rack = `${"|".repeat(stock).padEnd(stage.stock, "·")} ${String(stock).padStart(2, "0")}`;
        return {
          label: `${BADGES[seat]} ${name}`,
          value: scenes[step].scores[seat],
          note: isAlive ? (isOnField ? rack : "in hyperspace") : "destroyed",
          colour: COLOURS[seat],
        };
      });
      return [red, { label: "Time", value: clock(step) }, blue];
    },

    describe(step) {
      const sides = names.map((name, seat) => {
        const ship = readShip(scenes[step].ships[seat]);
        const place = `, at ${Math.round(ship.x)}, ${Math.round(ship.y)}, heading ${ship.rot}°`;
        const state = describeShip(ship) + (ship.isOnField ? place : "");
        return `${name} (${seats[seat]}) has ${scenes[step].scores[seat]}: ${state}.`;
      });
      return `${sides.join(" ")} ${clock(step)} left.`;
    },

    markers: () =>
      effects()
        .filter(({ kind }) => kind === "death" || kind === "loss")
        .map(({ step, seat }) => ({ step, seat, label: `${names[seat]} is destroyed` })),
  };
}
