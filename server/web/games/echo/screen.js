// The screen of Écho Labyrinthe, for a replay or a player. engine/games/echo/view.h has the scenes.

import { CanvasScreen } from "../../viewer/canvas_screen.js";
import { el } from "../../viewer/dom.js";
import { clamp } from "../../viewer/pen.js";
import {
  drawCell,
  drawEnemy,
  drawExit,
  drawPixelated,
  drawPlayer,
  drawRings,
  FIELD,
  PLAYER,
} from "./art.js";
import { LEVELS } from "./levels.js";

/**
 * @typedef {{level: number, size: number, pingRadius: number, pingCost: number,
 *   revealSteps: number, maze: string[] | null}} Stage
 * @typedef {{x: number, y: number, cells: string[]}} Ping
 * @typedef {{x: number, y: number, energy: number, pings: number, score: number,
 *   ending: "playing" | "victory" | "trap" | "enemy" | "time", ping: Ping | null,
 *   exitShows: boolean, enemies: Enemy[], unseen: Enemy[]}} Scene
 * @typedef {import("./art.js").Enemy} Enemy
 * @typedef {import("../../viewer/film.js").Run<Stage, Scene>} Run
 * @typedef {import("../../viewer/film.js").Moment<Stage, Scene>} Moment
 */

export const WHOLE_MAZE = "maze";

/** How bright an unseen thing is when the whole maze is shown. */
const UNSEEN_LIGHT = 0.35;
const LOW_ENERGY = 30;
const ENDINGS = {
  playing: "",
  victory: " It has won.",
  trap: " It has touched a trap.",
  enemy: " An enemy has caught it.",
  time: " Its time is up.",
};

/**
 * @param {Run} run
 * @param {string} name of whoever plays
 * @param {import("../../viewer/dom.js").Child[]} bottomLine
 * @param {AbortSignal} [signal]
 */
export function createEchoScreen(run, name, bottomLine, signal) {
  /** @type {import("../../viewer/canvas_screen.js").Painter<Stage, Scene>} */
  const painter = {
    width: FIELD,
    height: FIELD,
    colours: [PLAYER],
    paint: (pen, moment) => drawPixelated(pen, (coarsePen) => paintField(coarsePen, run, moment)),
    gauges: ({ step, scene: { energy, pings, score }, stage }) => [
      {
        label: "ENERGIE",
        value: Math.floor(energy),
        share: Math.floor(energy) / 100,
        colour: energy < LOW_ENERGY ? "#ff5a2e" : "#3d9bff",
      },
      { label: "NIVEAU", value: `${stage.level}/${LEVELS}` },
      { label: "TEMPS", value: `${Math.floor(step * run.step_seconds)}s` },
      { label: "ONDES", value: pings },
      { label: "SCORE", value: score },
    ],
    describe: ({ scene: { energy, pings, score, ending }, stage }) =>
      `${name}: level ${stage.level}, energy ${Math.floor(energy)}, pings ${pings}, ` +
      `score ${score}.${ENDINGS[ending]}`,
    markers: () =>
      run.stage_changes.map(([step, { level }]) => {
        return { step, seat: 0, label: `${name} reaches level ${level}` };
      }),
  };
  const screen = new CanvasScreen(run, painter, signal);
  screen.element.classList.add("echo-screen");
  screen.element.append(el("p", { class: "bottom-line" }, bottomLine));
  return screen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Run} run
 * @param {Moment} moment
 */
function paintField(pen, run, moment) {
  const { time, step, scene, stage } = moment;
  const maze = moment.switches.has(WHOLE_MAZE) ? stage.maze : null;
  const cellSize = FIELD / stage.size;
  const pings = findPings(run, moment);
  for (const cell of lightCells(pings, stage, maze)) drawCell(pen, cell, cellSize);

  pen.globalAlpha = 2 * UNSEEN_LIGHT;
  if (maze) for (const enemy of scene.unseen) drawEnemy(pen, enemy);
  pen.globalAlpha = 1;
  if (maze || scene.exitShows) drawExit(pen, FIELD - 1.5 * cellSize, time * run.step_seconds);
  for (const enemy of scene.enemies) drawEnemy(pen, enemy);
  for (const ping of pings) drawRings(pen, ping, stage.pingRadius, ping.age * run.step_seconds);

  const levelEnds = run.stage_changes.some(([from]) => from === step + 1);
  const next = levelEnds ? scene : (run.scenes[step + 1] ?? scene);
  const part = time - step;
  drawPlayer(pen, scene.x + (next.x - scene.x) * part, scene.y + (next.y - scene.y) * part);
}

/**
 * The pings that still reveal something, newest first, each with its age in steps.
 * @param {Run} run
 * @param {Moment} moment
 */
function findPings({ scenes, stage_changes }, { time, step, stage }) {
  const levelBegan = stage_changes.findLast(([from]) => from <= step)?.[0] ?? 0;
  const pings = [];
  for (let at = step; at >= levelBegan && step - at < stage.revealSteps; at--) {
    const { ping } = scenes[at];
    if (ping) pings.push({ ...ping, age: time - at });
  }
  return pings;
}

/**
 * The cells to draw. Each is as bright as the newest ping that revealed it.
 * @param {(Ping & {age: number})[]} pings
 * @param {Stage} stage
 * @param {string[] | null} maze
 */
function* lightCells(pings, { size, revealSteps }, maze) {
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const ping = pings.find(({ cells }) => cells[row][column] !== "?");
      const kind = (ping?.cells ?? maze)?.[row][column];
      const left = ping ? 1 - ping.age / revealSteps : 0;
      const light = clamp(1.5 * left, maze ? UNSEEN_LIGHT : 0, 1);
      if (kind) yield { row, column, kind, light };
    }
  }
}
