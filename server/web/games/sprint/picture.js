// One picture of Cyber Sprint. engine/games/sprint/view.h says what a scene holds.

import { clamp, prefersCalm, trace } from "../../viewer/pen.js";
import { DEPTH, drawCity, HEIGHT, WIDTH } from "./city.js";
import { drawObstacle, drawRoad, drawSparks, drawStar } from "./course.js";
import { blend, drawRunner, IMPLANT, postureOf, SPRAWLED } from "./runner.js";

/**
 * @typedef {{behind: number, ahead: number}} Stage
 * @typedef {{score: number, passed: number, starsTaken: number, x: number, y: number, yv: number,
 *   speed: number, pose: "running" | "jumping" | "sliding", crashed: boolean,
 *   obstacles: import("./course.js").Obstacle[], stars: {x: number, y: number}[]}} Scene
 * @typedef {import("../../viewer/film.js").Run<Stage, Scene>} Run
 * @typedef {import("../../viewer/film.js").Moment<Stage, Scene>} Moment
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** In steps. */
const POSTURE_CHANGE = 4;
const TRAIL = 14;
const STAR_BURST = 16;

/**
 * A scene that nothing has happened in, at some distance.
 * @param {number} x
 * @returns {Run}
 */
export function emptyRun(x) {
  const counts = { score: 0, passed: 0, starsTaken: 0 };
  const runner = { x, y: 0, yv: 0, speed: 5, crashed: false };
  return {
    step_seconds: 1 / 60,
    stage: { behind: 4, ahead: 16 },
    stage_changes: [],
    scenes: [{ ...counts, ...runner, pose: "running", obstacles: [], stars: [] }],
  };
}

/**
 * A time past the last scene of a run shows what follows: a fall after a crash, and otherwise more
 * running. The pen is left in the course's coordinates.
 * @param {Pen} pen for a picture of WIDTH by HEIGHT
 * @param {Run} run
 * @param {Moment} moment
 */
export function paintPicture(pen, run, { time, step, scene, stage }) {
  const seconds = time * run.step_seconds;
  const since = (time - step) * run.step_seconds;
  const next = run.scenes[step + 1] ?? scene;
  const x = scene.x + (scene.crashed ? 0 : scene.speed * since);
  const y = scene.y + (next.y - scene.y) * (time - step);
  const left = x - stage.behind;

  pen.translate(0, HEIGHT - DEPTH);
  pen.scale(1, -1);
  drawCity(pen, x, seconds);
  const jolt = scene.crashed && !prefersCalm() ? Math.max(0, 0.3 - since) : 0;
  pen.translate(-left + 0.5 * jolt * Math.sin(70 * since), 0);
  drawRoad(pen, left - 1, left + WIDTH + 1, next.obstacles);
  for (const obstacle of next.obstacles) drawObstacle(pen, obstacle, seconds);
  for (const star of scene.stars) drawStar(pen, star, seconds);

  const recent = run.scenes.slice(Math.max(0, step - STAR_BURST), step + 1);
  const posture = recent
    .slice(-POSTURE_CHANGE)
    .map((each) => postureOf(each, (scene.crashed ? step * run.step_seconds : seconds) + x / 7))
    .reduce((mean, each, index) => blend(mean, each, 1 / (index + 1)));
  pen.save();
  if (scene.crashed) {
    drawCrash(pen, scene, posture, since);
  } else {
    drawTrail(pen, x, [...recent.slice(-TRAIL, -1), { ...scene, y }]);
    pen.translate(x, y);
    drawRunner(pen, posture);
    const scrape = { x: 0.5, y: 0.05, reach: 0.5, count: 6 };
    if (scene.pose === "sliding") drawSparks(pen, scrape, (seconds * 7) % 1);
  }
  pen.restore();
  drawTakenStars(pen, recent, time - step);
}

/**
 * A streak of light from the implants.
 * @param {Pen} pen
 * @param {number} x of the runner
 * @param {Scene[]} path oldest first
 */
function drawTrail(pen, x, path) {
  const points = path.map(({ y, pose }, index) => {
    const behind = path[path.length - 1].x - path[index].x;
    return [x - behind - 0.1, y + (pose === "sliding" ? 0.35 : 1.1)];
  });
  pen.strokeStyle = `${IMPLANT}26`;
  for (const share of [1, 0.65, 0.35]) {
    pen.lineWidth = 0.3 - 0.2 * share;
    trace(pen, points.slice(-Math.ceil(share * points.length)));
    pen.stroke();
  }
}

/**
 * @param {Pen} pen
 * @param {Scene[]} recent oldest first
 * @param {number} stepsSince the newest of them
 */
function drawTakenStars(pen, recent, stepsSince) {
  for (const [index, after] of recent.entries()) {
    const before = recent[index - 1];
    if (!before || before.starsTaken === after.starsTaken) continue;
    const age = recent.length - 1 - index + stepsSince;
    for (const star of before.stars) {
      const isGone = !after.stars.some(({ x, y }) => x === star.x && y === star.y);
      if (isGone && star.x > after.x - 1) {
        drawSparks(pen, { ...star, reach: 0.9, count: 9 }, age / STAR_BURST);
      }
    }
  }
}

/**
 * The runner drops into a pit, and is thrown back by anything else.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {import("./runner.js").Posture} posture at the moment of the crash
 * @param {number} seconds since then
 */
function drawCrash(pen, { x, y, obstacles }, posture, seconds) {
  const pit = obstacles.find(
    (each) => each.kind === "pit" && each.x < x && x < each.x + each.width,
  );
  const part = clamp(seconds / 0.5, 0, 1);
  const burst = { x: x + 0.2, y: y + 0.6, reach: 3, count: 22, colour: "#ff8797" };
  if (pit) {
    pen.translate(x + (pit.x + pit.width / 2 - x) * part, -0.5 - 14 * seconds ** 2);
  } else {
    drawSparks(pen, burst, part);
    pen.translate(x - 1.3 * part, y * (1 - part ** 2) + 2 * part * (1 - part));
  }
  drawRunner(pen, blend(posture, SPRAWLED, pit ? part / 2 : 1.5 * part));
}
