// The screen of Cyber Sprint, for a replay or a player.

import { CanvasScreen } from "../../viewer/canvas_screen.js";
import { lastStep } from "../../viewer/film.js";
import { HEIGHT, WIDTH } from "./city.js";
import { paintPicture } from "./picture.js";
import { IMPLANT } from "./runner.js";

/**
 * @typedef {import("./picture.js").Scene} Scene
 * @typedef {import("../../viewer/canvas_screen.js").Gauge} Gauge
 */

/**
 * @param {import("./picture.js").Run} run
 * @param {string} name of whoever runs
 * @param {(scene: Scene) => Gauge} lastGauge which follows the distance and the score
 * @param {AbortSignal} [signal]
 */
export function createSprintScreen(run, name, lastGauge, signal) {
  /** @type {import("../../viewer/canvas_screen.js").Painter<import("./picture.js").Stage, Scene>} */
  const painter = {
    width: WIDTH,
    height: HEIGHT,
    colours: [IMPLANT],
    paint: (pen, moment) => paintPicture(pen, run, moment),
    gauges: ({ scene }) => [
      { label: "Distance", value: Math.floor(scene.x), colour: "#29e6ff" },
      { label: "Score", value: scene.score },
      { ...lastGauge(scene), colour: "#ffe45c" },
    ],
    describe: ({ scene }) =>
      `${name}: distance ${Math.floor(scene.x)}, score ${scene.score}. ${describeRunner(scene)}`,
    markers: () =>
      run.scenes[lastStep(run)].crashed
        ? [{ step: lastStep(run), seat: 0, label: `${name} crashes` }]
        : [],
  };
  return new CanvasScreen(run, painter, signal);
}

/**
 * The obstacle that the runner is at, or else the next.
 * @param {Scene} scene
 */
export function nextObstacle({ x, obstacles }) {
  return obstacles.find((obstacle) => obstacle.x + obstacle.width > x - 0.5);
}

/** @param {Scene} scene */
function describeRunner(scene) {
  const kind = nextObstacle(scene)?.kind;
  if (scene.crashed) return `The runner is stopped by a ${kind}.`;
  return `The runner is ${scene.pose}${kind ? `, and a ${kind} is next` : ""}.`;
}
