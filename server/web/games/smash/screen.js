// The screen of Draw To Smash, for a replay or a player.

import { momentAt } from "../../viewer/film.js";
import { prefersCalm } from "../../viewer/pen.js";
import { createThreeScreen, discard } from "../../viewer/three_screen.js";
import { HEIGHT, trackRun, WIDTH } from "./board.js";
import { COLOURS } from "./colours.js";
import { createDrawing } from "./drawing.js";
import { createBurst, createEgg } from "./egg.js";
import { createSolids, createWorld } from "./level.js";
import { lengthOf, paintHeading, paintKeepOut, paintLine, paintRemark } from "./marks.js";
import { place } from "./materials.js";

/**
 * @typedef {import("./board.js").Moment} Moment
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./board.js").Pose} Pose
 * @typedef {Record<import("./board.js").Event["kind"], number>} Ages seconds since each last came
 */

const TAUNTS = ["Ha ha ha !", "Raté !", "C'est tout ?", "Joli dessin !", "Trop facile !"];
const REMARK_SECONDS = 1.3;
/** The egg takes fright at anything that moves this near it. */
const FRIGHTENING = 2.6;

/**
 * @param {import("./board.js").Run} run
 * @param {object} parts
 * @param {string} parts.name of whoever draws
 * @param {(moment: Moment) => import("../../viewer/canvas_screen.js").Gauge[]} parts.gauges
 * @param {() => Point[]} parts.trail the stroke that is being drawn
 * @param {AbortSignal} [signal]
 */
export function createSmashScreen(run, { name, gauges, trail }, signal) {
  const events = trackRun(run);
  const [egg, burst, drawing] = [createEgg(), createBurst(), createDrawing()];
  let solids = { level: run.stage.level, ...createSolids(run.stage.solids) };
  const world = createWorld().add(egg.group, burst.group, drawing.group, solids.group);

  /** @param {Moment} moment */
  function showSolids({ stage, scene }) {
    if (solids.level !== stage.level) {
      discard(solids.group);
      solids = { level: stage.level, ...createSolids(stage.solids) };
      world.add(solids.group);
    }
    for (const [index, object] of solids.moving.entries()) {
      place(object, scene.moving[index], object.position.z);
    }
  }

  /** @type {(moment: Moment, pen: CanvasRenderingContext2D) => void} */
  function update(moment, pen) {
    const { stage, scene } = moment;
    const ages = findAges(events(), moment);
    const isSmashed = hasSmashed(scene);
    showSolids(moment);
    drawing.shape(stage.shape, 1 + 0.7 * ring(ages.drop));
    if (scene.drawing) place(drawing.group, scene.drawing);
    for (const { group } of [egg, burst]) {
      group.position.set(stage.egg.x, stage.egg.y, 0);
      group.visible = isSmashed === (group === burst.group);
    }
    if (isSmashed) burst.show(ages.smash, heightOfEgg(stage));
    else egg.show(findMood(moment, ages, trail()));
    world.position.y = isSmashed && !prefersCalm() ? 0.2 * ring(ages.smash) : 0;
    paintMarks(pen, moment, ages, trail());
  }

  /** @type {import("../../viewer/three_screen.js").Model} */
  const model = {
    width: WIDTH,
    height: HEIGHT,
    slant: [0.22, 0.22],
    colours: [COLOURS.trail],
    world,
    update,
    gauges,
    describe: (moment) => `${name}: ${describe(moment)}`,
    markers: () =>
      events()
        .filter(({ kind }) => kind === "drop")
        .map(({ step }) => {
          const { stage, scene } = momentAt(run, step - 1);
          const label = `${name}: level ${stage.level}, attempt ${scene.attempt}`;
          return { step: step - 1, seat: 0, label };
        }),
  };
  const screen = createThreeScreen(run, model, signal);
  screen.element.classList.add("smash-screen");
  return screen;
}

/** @param {import("./board.js").Scene} scene */
export function hasSmashed({ phase, lastAttempt }) {
  return lastAttempt === "smashed" && (phase === "bursting" || phase === "finished");
}

/**
 * Of its centre, above the platform.
 * @param {import("./board.js").Stage} stage
 */
function heightOfEgg({ egg, solids }) {
  const under = solids.find(({ kind, x, width = 0 }) => {
    return kind === "platform" && Math.abs(x - egg.x) < width / 2;
  });
  return egg.y - (under?.height ?? 0);
}

/**
 * A swing that starts at 1 and soon dies away.
 * @param {number} seconds
 */
function ring(seconds) {
  return seconds < 1 ? Math.cos(28 * seconds) * Math.exp(-8 * seconds) : 0;
}

/**
 * @param {import("./board.js").Event[]} events
 * @param {Moment} moment
 * @returns {Ages}
 */
function findAges(events, { step, time }) {
  const ages = { drop: Infinity, bump: Infinity, smash: Infinity, failure: Infinity };
  for (const event of events) {
    if (event.step <= step) ages[event.kind] = (time - event.step) / 60;
  }
  return ages;
}

/**
 * @param {Moment} moment
 * @param {Ages} ages
 * @param {Point[]} trail
 * @returns {import("./egg.js").Mood}
 */
function findMood({ stage, scene, time }, ages, trail) {
  const tips = trail.slice(-1).map(([x, y]) => ({ x, y }));
  const threats = scene.drawing ? [scene.drawing, ...scene.moving] : tips;
  const [gaze = { x: 0, y: 0 }] = threats
    .map(({ x, y }) => ({ x: x - stage.egg.x, y: y - stage.egg.y }))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const sway = (/** @type {number} */ rate) => (prefersCalm() ? 0 : Math.sin((rate * time) / 60));
  if (Math.min(ages.failure, ages.bump - 0.3) < REMARK_SECONDS && ages.bump > 0.3) {
    return { face: "laugh", squash: 0.35 * sway(30), tilt: 8 * sway(7), gaze };
  }
  if (scene.phase === "falling" && Math.hypot(gaze.x, gaze.y) < FRIGHTENING) {
    return { face: "fright", squash: ring(ages.bump) - 0.2, tilt: 3 * sway(60), gaze };
  }
  return { face: "scowl", squash: 0.08 * sway(3), tilt: 0, gaze };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Moment} moment
 * @param {Ages} ages
 * @param {Point[]} trail
 */
function paintMarks(pen, { stage, scene, switches, step, time }, ages, trail) {
  if (stage.level === 0) return;
  if (scene.phase === "waiting") paintKeepOut(pen, stage.egg);
  if (switches.has("solution")) paintLine(pen, stage.solution, "#2f9bff77");
  paintLine(pen, trail, COLOURS.trail);
  paintHeading(pen, stage, lengthOf(stage.shape) + lengthOf(trail));
  if (hasSmashed(scene) || step === 0) return;
  if (ages.failure < REMARK_SECONDS) {
    paintRemark(pen, stage.egg, TAUNTS[Math.round(time - 60 * ages.failure) % TAUNTS.length]);
  } else if (ages.bump > 0.3 && ages.bump < 0.3 + REMARK_SECONDS) {
    paintRemark(pen, stage.egg, "Même pas mal !");
  }
}

/** @param {Moment} moment */
function describe({ stage: { level, egg, solids }, scene }) {
  const heading = `level ${level}, attempt ${scene.attempt}, score ${scene.score}.`;
  if (hasSmashed(scene)) return `${heading} The egg is smashed.`;
  const kinds = new Intl.ListFormat("en").format(new Set(solids.map(({ kind }) => kind)));
  const drawing = scene.drawing ? ` The drawing is at ${scene.drawing.x}, ${scene.drawing.y}.` : "";
  return `${heading} The egg is at ${egg.x}, ${egg.y}, and the level has: ${kinds}.${drawing}`;
}
