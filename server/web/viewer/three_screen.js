// A screen for a game that is drawn with Three.js: a canvas screen that has a 3D picture under it.

import * as THREE from "../lib/three/three.module.js";
import { CanvasScreen } from "./canvas_screen.js";
import { el, fill } from "./dom.js";

/**
 * The game's part. The picture shows the plane z = 0, from (0, 0) at its bottom left to (width,
 * height). `update` arranges `world` for a moment, and may paint over it with the pen, which is in
 * the same coordinates. `slant` is how far right and up a thing is shown for each unit of -z.
 * @template [Stage=any]
 * @template [Scene=any]
 * @typedef {Omit<import("./canvas_screen.js").Painter<Stage, Scene>, "paint"> & {
 *   world: THREE.Scene, slant?: [number, number],
 *   update: (moment: import("./film.js").Moment<Stage, Scene>, pen: CanvasRenderingContext2D)
 *     => void}} Model
 */

/** What is further than this from the plane z = 0 is not shown. */
const DEPTH = 20;
/** Pixels to a CSS pixel. More would slow a phone down, and look no better. */
const MOST_DENSITY = 2;

/**
 * Renderers whose screens have gone. They are used again, because a page may have only a few, and
 * a new one must compile its shaders.
 * @type {THREE.WebGLRenderer[]}
 */
const spares = [];

/** Null if the browser has no WebGL. */
function takeRenderer() {
  const spare = spares.pop();
  if (spare) return spare;
  const canvas = el("canvas", { "aria-hidden": "true" });
  const context = canvas.getContext("webgl", { alpha: false, antialias: true });
  return context && new THREE.WebGLRenderer({ canvas, context });
}

export function hasWebGl() {
  const renderer = takeRenderer();
  if (renderer) spares.push(renderer);
  return renderer !== null;
}

export function explainNoWebGl() {
  const text = "This game is drawn with WebGL, which this browser lacks or has turned off.";
  return el("p", { class: "no-webgl", role: "alert", lang: "en" }, text);
}

/**
 * Takes an object out of its world, and frees its geometry and that of all its parts. Materials
 * are left alone: make each once, for all screens.
 * @param {THREE.Object3D} object
 */
export function discard(object) {
  object.parent?.remove(object);
  object.traverse((part) => {
    // This version of Three.js frees the instances' buffer only as a part of their geometry.
    if (part instanceof THREE.InstancedMesh && part.geometry instanceof THREE.BufferGeometry) {
      part.geometry.setAttribute("instanceMatrix", part.instanceMatrix);
    }
    if ("geometry" in part) /** @type {THREE.Mesh} */ (part).geometry.dispose();
  });
}

/**
 * @param {import("./film.js").Run} run
 * @param {Model} model whose world is discarded when the signal is aborted
 * @param {AbortSignal} [signal]
 * @returns {import("./film.js").Screen}
 */
export function createThreeScreen(run, model, signal) {
  const renderer = takeRenderer();
  const camera = createCamera(model);

  /** @type {import("./canvas_screen.js").Painter["paint"]} */
  function paint(pen, moment) {
    pen.transform(1, 0, 0, -1, 0, model.height);
    if (!renderer || signal?.aborted) return;
    const scale = Math.min(1, MOST_DENSITY / devicePixelRatio);
    const [width, height] = [pen.canvas.width, pen.canvas.height].map((n) => Math.round(n * scale));
    const canvas = renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    model.update(moment, pen);
    renderer.render(model.world, camera);
  }

  const screen = new CanvasScreen(run, { ...model, paint, backdrop: renderer?.domElement }, signal);
  if (!renderer) {
    fill(screen.element, explainNoWebGl());
    return screen;
  }
  signal?.addEventListener("abort", () => {
    discard(model.world);
    renderer.renderLists.dispose();
    spares.push(renderer);
  });
  return screen;
}

/** @param {Model} model */
function createCamera({ width, height, slant: [right, up] = [0, 0] }) {
  const camera = new THREE.OrthographicCamera(0, width, height, 0, 0, 2 * DEPTH);
  camera.position.z = DEPTH;
  const shear = new THREE.Matrix4().makeTranslation(-right * DEPTH, -up * DEPTH, 0);
  shear.elements[8] = -right;
  shear.elements[9] = -up;
  camera.projectionMatrix.multiply(shear);
  return camera;
}
