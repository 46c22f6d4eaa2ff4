// Devinette for the viewer: a row for each attempt, with the range that it left open.

import { CanvasScreen } from "../../viewer/canvas_screen.js";
import { circle, clamp, pixel, trace, write } from "../../viewer/pen.js";
import { readRound } from "./round.js";

/**
 * @typedef {import("./round.js").Stage} Stage
 * @typedef {import("./round.js").Scene} Scene
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** In the picture's units, one number is 1 wide, and number 0 would be at LEFT. */
const LEFT = 8;
const TOP = 8;
const ROW = 6.4;
const WIDTH = 114;
const HEIGHT = 75;

const BLUE = "#6ba4ff";
const DIM = "#a4abd6";
const COLOURS = { high: "#ffb347", low: "#ffb347", right: "#5cf2a0", none: "#ff6b7a" };
const HINTS = { high: "too high", low: "too low", right: "right", none: "not a valid number" };

export const hasStyle = true;

/** @type {import("../../viewer/film.js").Switch[]} */
export const switches = [];

export function usualSpeed() {
  return 1;
}

/** @type {import("../../viewer/film.js").ReplayModule["createScreen"]} */
export function createScreen(run, [name], signal) {
  /** @type {import("../../viewer/canvas_screen.js").Painter<Stage, Scene>} */
  const painter = {
    width: WIDTH,
    height: HEIGHT,
    colours: ["#4de1ff"],
    paint(pen, { scene, stage }) {
      pen.translate(LEFT, TOP);
      drawGrid(pen, stage);
      drawRound(pen, stage, scene);
      pen.scale(1, ROW); // bots draw with one unit of y for each attempt
    },
    gauges: ({ scene, stage }) => [
      { label: name, value: scene.score, colour: BLUE },
      { label: "Round", value: `${scene.round} / ${stage.rounds}` },
      { label: "Secret", value: scene.secret ?? "?", colour: COLOURS.right },
    ],
    describe: ({ scene, stage }) => `${name}: score ${scene.score}. ${describeRound(stage, scene)}`,
    markers: () =>
      run.scenes.flatMap(({ guesses, hint, round }, step) => {
        const isLost = guesses.length === run.stage.attempts && hint !== "right";
        return isLost ? [{ step, seat: 0, label: `${name} loses round ${round}` }] : [];
      }),
  };
  const screen = new CanvasScreen(run, painter, signal);
  screen.element.classList.add("guess-replay");
  return screen;
}

/**
 * @param {Stage} stage
 * @param {Scene} scene
 */
function describeRound(stage, scene) {
  const start = `Round ${scene.round}, secret ${scene.secret}`;
  const last = readRound(stage, scene).at(-1);
  if (!last) return `${start}: no guess yet.`;
  const range = last.hint === "right" ? "" : `, which leaves ${last.lowest} to ${last.highest}`;
  return `${start}: ${last.guess || "the attempt"} is ${HINTS[last.hint]}${range}.`;
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 */
function drawGrid(pen, { lowest, highest, attempts }) {
  for (let row = 0; row < attempts; row++) {
    pen.fillStyle = "#11142b";
    drawBar(pen, row, lowest, highest);
    pen.fillStyle = DIM;
    write(pen, String(row + 1), -LEFT / 2, (row + 0.5) * ROW, textSize(pen));
  }
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const number = Math.max(lowest, highest * share);
    write(pen, String(number), number, -TOP / 2, textSize(pen));
  }
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {Scene} scene
 */
function drawRound(pen, stage, scene) {
  const attempts = readRound(stage, scene);
  for (const [row, { lowest, highest }] of attempts.entries()) {
    pen.fillStyle = row === attempts.length - 1 ? "#3555c8" : "#25336f";
    drawBar(pen, row, lowest, highest);
  }
  if (scene.secret !== null) {
    pen.save();
    pen.strokeStyle = COLOURS.right;
    pen.lineWidth = pixel(pen);
    pen.setLineDash([0.4, 1.2]);
    trace(pen, [
      [scene.secret, -1],
      [scene.secret, stage.attempts * ROW + 1],
    ]);
    pen.stroke();
    pen.restore();
  }
  for (const [row, attempt] of attempts.entries()) drawGuess(pen, stage, row, attempt);
}

/**
 * @param {Pen} pen
 * @param {number} row
 * @param {number} lowest
 * @param {number} highest
 */
function drawBar(pen, row, lowest, highest) {
  pen.fillRect(lowest - 0.5, (row + 0.1) * ROW, highest - lowest + 1, 0.8 * ROW);
}

/**
 * A dot, and beside it the number, with an arrow that points towards the secret.
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {number} row
 * @param {import("./round.js").Attempt} attempt
 */
function drawGuess(pen, { highest }, row, { guess, hint }) {
  const y = (row + 0.5) * ROW;
  const size = textSize(pen);
  pen.fillStyle = COLOURS[hint];
  if (hint === "none") {
    write(pen, HINTS.none, highest / 2, y, size);
    return;
  }
  circle(pen, guess, y, hint === "right" ? 1.6 : 1.1);
  pen.fill();
  const label = { high: `← ${guess}`, low: `${guess} →`, right: `✓ ${guess}` }[hint];
  const reach = 2.4 + 0.3 * label.length * size * pixel(pen);
  // The label goes on the side that is ruled out, unless the picture has no room there.
  const side = hint === "low" ? -1 : 1;
  const farEnd = guess + side * 2 * reach;
  write(pen, label, guess + (farEnd < 0 || farEnd > highest + 4 ? -side : side) * reach, y, size);
}

/**
 * In CSS pixels: it grows with the picture, but stays legible on a phone.
 * @param {Pen} pen
 */
function textSize(pen) {
  return clamp(2.6 / pixel(pen), 11, 20);
}
