// Spacewar for the viewer. engine/games/spacewar/scene.h says what a scene holds.

import { CanvasScreen } from "../../viewer/canvas_screen.js";
import { trackEvents } from "../../viewer/film.js";
import { clockFace, glide } from "../../viewer/pen.js";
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

export function usualSpeed() {
  return 1;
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
 * @returns {import("../../viewer/canvas_screen.js").Painter<Stage, Scene>}
 */
function createPainter(run, names) {
  const effects = trackEvents(run, findEffects);
  /** @param {number} step */
  const clock = (step) => clockFace((run.stage.frames - step) * run.step_seconds);
  return {
    width: run.stage.width,
    height: run.stage.height,
    colours: COLOURS,

    paint(pen, { time, scene, stage }) {
      drawSky(pen, stage, time);
      for (const [id] of scene.missiles) {
        drawMissile(pen, stage, id % 2, trailOf(run, id, time));
      }
      for (const [seat, name] of names.entries()) {
        const ship = shipAt(run, seat, time);
        if (ship.isOnField) drawShip(pen, stage, { ...ship, seat, name }, time);
      }
      for (const effect of effects()) drawEffect(pen, stage, effect, time - effect.step);
    },

    gauges({ step, scene, stage }) {
      const [red, blue] = names.map((name, seat) => {
        const { stock, isAlive, isOnField } = readShip(scene.ships[seat]);
        const rack = `${"|".repeat(stock).padEnd(stage.stock, "·")} ${String(stock).padStart(2, "0")}`;
        return {
          label: `${BADGES[seat]} ${name}`,
          value: scene.scores[seat],
          note: isAlive ? (isOnField ? rack : "in hyperspace") : "destroyed",
          colour: COLOURS[seat],
        };
      });
      return [red, { label: "Time", value: clock(step) }, blue];
    },

    describe({ step, scene }) {
      const sides = names.map((name, seat) => {
        const ship = readShip(scene.ships[seat]);
        const place = `, at ${Math.round(ship.x)}, ${Math.round(ship.y)}, heading ${ship.rot}°`;
        const state = describeShip(ship) + (ship.isOnField ? place : "");
        return `${name} (${seats[seat]}) has ${scene.scores[seat]}: ${state}.`;
      });
      return `${sides.join(" ")} ${clock(step)} left.`;
    },

    markers: () =>
      effects()
        .filter(({ kind }) => kind === "death" || kind === "loss")
        .map(({ step, seat }) => ({ step, seat, label: `${names[seat]} is destroyed` })),
  };
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, names, signal) {
  return new CanvasScreen(run, createPainter(run, names), signal);
}
