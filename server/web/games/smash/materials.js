// The toon materials and the textures of Draw To Smash. They are made once, for every screen.

import * as THREE from "../../lib/three/three.module.js";
import { el } from "../../viewer/dom.js";
import { noise } from "../../viewer/pen.js";
import { COLOURS } from "./colours.js";

/** How far the dark line round each thing stands out. */
export const OUTLINE = 0.04;

/**
 * A square texture that repeats.
 * @param {(pen: CanvasRenderingContext2D) => void} paint on a square of side 1
 */
function paintTexture(paint) {
  const size = 256;
  const canvas = el("canvas", { width: size, height: size });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(size, size);
  paint(pen);
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = THREE.RepeatWrapping;
  texture.wrapT = THREE.RepeatWrapping;
  return texture;
}

/** @param {CanvasRenderingContext2D} pen */
function paintBricks(pen) {
  pen.fillStyle = COLOURS.mortar;
  pen.fillRect(0, 0, 1, 1);
  for (let row = 0; row < 4; row++) {
    for (let column = -1; column < 2; column++) {
      pen.fillStyle = `hsl(11 78% ${46 + 12 * noise(2 * row + (column & 1))}%)`;
      pen.fillRect(column / 2 + (row % 2) / 4 + 0.015, row / 4 + 0.015, 0.47, 0.22);
    }
  }
}

const shades = new THREE.DataTexture(
  new Uint8Array([70, 70, 160, 255]),
  4,
  1,
  THREE.LuminanceFormat,
);
shades.needsUpdate = true;

/**
 * One material cannot serve both a plain mesh and an instanced one.
 * @param {string} color
 * @param {THREE.Texture | null} [map]
 */
export function createToon(color, map = null) {
  return new THREE.MeshToonMaterial({ color, map, gradientMap: shades, specular: 0 });
}

/** For the back of a slightly larger copy of a thing, which shows as a line round it. */
export function createOutline() {
  return new THREE.MeshBasicMaterial({ color: COLOURS.outline, side: THREE.BackSide });
}

export const outline = createOutline();
export const dark = new THREE.MeshBasicMaterial({ color: COLOURS.outline });
export const white = new THREE.MeshBasicMaterial({ color: "#fff" });
export const brick = createToon("#fff", paintTexture(paintBricks));

/**
 * A mesh with a line round it.
 * @param {(margin: number) => THREE.BufferGeometry} createGeometry larger by `margin` on each side
 * @param {THREE.Material} material
 */
export function createOutlined(createGeometry, material) {
  const mesh = new THREE.Mesh(createGeometry(0), material);
  return mesh.add(new THREE.Mesh(createGeometry(OUTLINE), outline));
}

/**
 * @template {THREE.Object3D} Thing
 * @param {Thing} thing
 * @param {import("./board.js").Pose} pose
 * @param {number} [z]
 */
export function place(thing, { x, y, angle }, z = 0) {
  thing.position.set(x, y, z);
  thing.rotation.z = THREE.Math.degToRad(angle);
  return thing;
}
