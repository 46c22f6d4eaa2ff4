// Pac-Man for the viewer. engine/games/pacman/scene.h says what a scene holds.

import { CanvasScreen } from "../../viewer/canvas_screen.js";
import { trackEvents } from "../../viewer/film.js";
import { clamp, clockFace, drawWrapped, glide, prefersCalm } from "../../viewer/pen.js";
import { drawCatch, drawGhost, drawHero, drawPoints, drawTarget, YELLOW } from "./art.js";
import { DIRECTIONS } from "./headings.js";
import { createMazeArt } from "./maze.js";

/**
 * @typedef {{width: number, height: number, maze: string[], pixel: boolean, steps: number}} Stage
 * @typedef {{score: number, lives: number, dots: number, fright: number, meal: number,
 *   pacman: number[], ghosts: number[][]}} Scene
 * @typedef {import("../../viewer/film.js").Run<Stage, Scene>} Run
 * @typedef {{left: number, top: number, width: number, height: number}} View in tiles
 */

const GHOSTS = ["Blinky", "Pinky", "Inky", "Clyde"];
const MODES = /** @type {const} */ (["home", "scatter", "chase", "frightened", "eaten"]);

/** A maze with a longer side than this is seen through a window that follows Pac-Man. */
const LONGEST_WHOLE_SIDE = 40;
const WINDOW_SIDE = 31;
const WARNING_SECONDS = 2;
const EFFECT_SECONDS = 1.5;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [{ name: "targets", label: "Ghosts' targets", key: "t" }];

/**
 * Twice the tile game's four tiles a second is about the arcade's pace.
 * @param {Run} run
 */
export function usualSpeed({ stage }) {
  return stage.pixel ? 1 : 2;
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {number} step
 */
function findEvents(before, after, step) {
  const gain = after.score - before.score;
  const points = gain - (gain % 100); // a ghost is worth hundreds, and a dot less
  const isCaught = after.lives < before.lives;
  const place = isCaught && after.lives > 0 ? before.pacman : after.pacman;
  return isCaught || points > 0 ? [{ step, place, points, isCaught }] : [];
}

/**
 * Pac-Man and then the ghosts, each as in a scene.
 * @param {Run} run
 * @param {number} time
 */
function figuresAt({ stage, scenes }, time) {
  const step = Math.floor(time);
  const [before, after = before] = scenes.slice(step, step + 2);
  const restarts = after.lives < before.lives && after.lives > 0;
  const part = restarts ? 0 : time - step;
  const next = [after.pacman, ...after.ghosts];
  return [before.pacman, ...before.ghosts].map(([x, y, heading, ...rest], index) => [
    glide(x, next[index][0], part, stage.width),
    glide(y, next[index][1], part, stage.height),
    part > 0 ? next[index][2] : heading,
    ...rest,
  ]);
}

/**
 * @param {Stage} stage
 * @param {number[]} place to centre on, as far as the maze's edges allow
 * @returns {View}
 */
function viewAround(stage, [x, y]) {
  const [width, height] = [stage.width, stage.height].map((side) =>
    side > LONGEST_WHOLE_SIDE ? WINDOW_SIDE : side,
  );
  const left = clamp(x + 0.5 - width / 2, 0, stage.width - width);
  const top = clamp(y + 0.5 - height / 2, 0, stage.height - height);
  return { left, top, width, height };
}

/** @param {number[]} figure */
function describePlace([x, y]) {
  return `at ${Math.round(x)}, ${Math.round(y)}`;
}

/**
 * @param {Run} run
 * @param {string[]} names
 * @returns {import("../../viewer/canvas_screen.js").Painter<Stage, Scene>}
 */
function createPainter(run, [name]) {
  const [first] = run.scenes;
  const events = trackEvents(run, findEvents);
  const drawMaze = createMazeArt(run);
  const { width, height } = viewAround(run.stage, first.pacman);
  return {
    width,
    height,
    colours: [YELLOW],

    paint(pen, moment) {
      const { time, stage, switches: switchedOn } = moment;
      const { fright, lives } = moment.scene;
      const seconds = prefersCalm() ? 0 : time * run.step_seconds;
      const [hero, ...ghosts] = figuresAt(run, time);
      const view = viewAround(stage, hero);
      const isEnding = fright * run.step_seconds <= WARNING_SECONDS && seconds % 1 < 0.5;
      pen.translate(0.5 - view.left, 0.5 - view.top);
      drawMaze(pen, view, moment, seconds);

      for (const [index, ghost] of switchedOn.has("targets") ? ghosts.entries() : []) {
        if (MODES[ghost[3]] !== "frightened") drawTarget(pen, view, ghost, index, GHOSTS[index][0]);
      }
      for (const { step, place, points, isCaught } of events()) {
        const part = ((time - step) * run.step_seconds) / EFFECT_SECONDS;
        if (part < 0 || part >= 1) continue;
        if (isCaught) drawCatch(pen, place, part);
        else drawPoints(pen, place, points, part);
      }
      if (lives > 0) drawWrapped(pen, hero, stage, 1.5, () => drawHero(pen, hero));
      for (const [index, ghost] of ghosts.entries()) {
        const look = { index, heading: ghost[2], mode: MODES[ghost[3]], isEnding, seconds };
        drawWrapped(pen, ghost, stage, 1.5, () => drawGhost(pen, look));
      }
    },

    gauges({ step, scene, stage }) {
      const { score, lives, dots } = scene;
      return [
        { label: name, value: score, colour: YELLOW },
        { label: "Time", value: clockFace((stage.steps - step) * run.step_seconds) },
        { label: "Dots", value: dots },
        { label: "Lives", value: "●".repeat(lives).padEnd(first.lives, "○"), colour: YELLOW },
      ];
    },

    describe({ scene }) {
      const { score, lives, dots, pacman, ghosts } = scene;
      const others = ghosts.map(
        (ghost, index) => `${GHOSTS[index]} (${MODES[ghost[3]]}) ${describePlace(ghost)}`,
      );
      return (
        `${name}: score ${score}, lives ${lives}, dots left ${dots}. ` +
        `Pac-Man ${describePlace(pacman)}, heading ${DIRECTIONS[pacman[2]]}. ${others.join("; ")}.`
      );
    },

    // The scene after a catch has everybody back at the start, so the one before it is marked.
    markers: () =>
      events()
        .filter(({ isCaught }) => isCaught)
        .map(({ step }) => ({ step: step - 1, seat: 0, label: `${name} is caught` })),
  };
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, names, signal) {
  return new CanvasScreen(run, createPainter(run, names), signal);
}
