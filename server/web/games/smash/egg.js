// The evil egg: its face, its moods and its end. Lengths are from its centre.

import * as THREE from "../../lib/three/three.module.js";
import { noise, TURN } from "../../viewer/pen.js";
import { COLOURS } from "./colours.js";
import { createOutlined, createToon, dark, place, white } from "./materials.js";

/**
 * @typedef {object} Mood
 * @property {"scowl" | "fright" | "laugh"} face
 * @property {number} squash from -1 to 1: how much wider and lower than usual it is
 * @property {number} tilt in degrees
 * @property {{x: number, y: number}} gaze where it looks, from its centre
 */

const HALF_WIDTH = 0.52;
const HALF_HEIGHT = 0.66;
const FOOT = -0.55;
const FACE_Z = 0.53;
/** The camera's slant would move the face down and left by this. */
const FACE_SHIFT = 0.12;
const SIDES = [-1, 1];
const FRAGMENTS = 48;
const GRAVITY = 14;

const shell = createToon(COLOURS.egg);
const horn = createToon(COLOURS.horn);
const yolk = createToon(COLOURS.yolk);
const fragment = createToon(COLOURS.egg);

/** @param {number} margin */
function createOval(margin) {
  const outline = Array.from({ length: 17 }, (_, index) => {
    const height = -Math.cos((index * Math.PI) / 16);
    const width = Math.sqrt(1 - height ** 2) * (1 - 0.16 * height);
    return new THREE.Vector2(width * (HALF_WIDTH + margin), height * (HALF_HEIGHT + margin));
  });
  return new THREE.LatheBufferGeometry(outline, 24).translate(0, FOOT + HALF_HEIGHT, 0);
}

function createHorn() {
  return createOutlined((m) => new THREE.ConeBufferGeometry(0.12 + m, 0.42 + 4 * m, 10), horn);
}

/**
 * A flat part of the face.
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Material} material
 * @param {number[]} at x, y, the angle, and the layer
 */
function createFeature(geometry, material, [x, y, angle = 0, layer = 0]) {
  return place(new THREE.Mesh(geometry, material), { x, y, angle }, layer / 100);
}

function createFace() {
  const disc = (/** @type {number} */ radius) => new THREE.CircleBufferGeometry(radius, 16);
  const eyes = SIDES.map((side) => {
    const pupil = createFeature(disc(0.055), dark, [0, 0, 0, 2]);
    const eye = createFeature(disc(0.15), dark, [0.19 * side, 0.17]);
    const bar = new THREE.PlaneBufferGeometry(0.36, 0.1);
    const brow = createFeature(bar, dark, [0.19 * side, 0, 0, 3]);
    return {
      side,
      pupil,
      brow,
      eye: eye.add(createFeature(disc(0.125), white, [0, 0, 0, 1]), pupil),
    };
  });
  const mouths = {
    scowl: createFeature(
      new THREE.RingBufferGeometry(0.17, 0.235, 12, 1, 0.5, 2.14),
      dark,
      [0, -0.36],
    ),
    fright: createFeature(disc(0.11).scale(0.9, 1.3, 1), dark, [0, -0.2]),
    laugh: createFeature(
      new THREE.CircleBufferGeometry(0.25, 12, Math.PI, Math.PI),
      dark,
      [0, -0.08],
    ),
  };
  mouths.laugh.add(
    createFeature(new THREE.PlaneBufferGeometry(0.36, 0.06), white, [0, -0.05, 0, 1]),
  );
  const group = new THREE.Group().add(...eyes.flatMap(({ eye, brow }) => [eye, brow]));
  group.add(...Object.values(mouths)).position.set(FACE_SHIFT, FACE_SHIFT, FACE_Z);

  /** @param {Mood} mood */
  function express({ face, gaze }) {
    const isAfraid = face === "fright";
    const look = new THREE.Vector2(gaze.x, gaze.y).clampLength(0, 0.06);
    for (const { side, pupil, brow, eye } of eyes) {
      pupil.position.set(look.x, look.y, pupil.position.z);
      eye.scale.setScalar(isAfraid ? 1.2 : 1);
      brow.position.y = isAfraid ? 0.42 : 0.3;
      brow.rotation.z = side * (isAfraid ? -0.35 : 0.5);
    }
    for (const [name, mouth] of Object.entries(mouths)) mouth.visible = name === face;
  }
  return { group, express };
}

export function createEgg() {
  const face = createFace();
  const horns = SIDES.map((side) =>
    place(createHorn(), { x: 0.33 * side, y: 0.72, angle: -28 * side }),
  );
  const body = createOutlined(createOval, shell).add(face.group, ...horns);
  return {
    group: new THREE.Group().add(body),
    /** @param {Mood} mood */
    show(mood) {
      face.express(mood);
      body.scale.set(1 + 0.25 * mood.squash, 1 - 0.25 * mood.squash, 1);
      place(body, { x: 0, y: FOOT * (1 - body.scale.y), angle: mood.tilt });
    },
  };
}

/** What is left of the egg: flying shell, two horns and a splash of yolk. */
export function createBurst() {
  const pieces = new THREE.InstancedMesh(
    new THREE.TetrahedronBufferGeometry(1),
    fragment,
    FRAGMENTS,
  );
  pieces.frustumCulled = false;
  const horns = SIDES.map(createHorn);
  const splash = createOutlined((margin) => {
    return new THREE.SphereBufferGeometry(1, 16, 8).scale(
      0.75 + margin,
      0.14 + margin,
      0.4 + margin,
    );
  }, yolk);
  const piece = new THREE.Object3D();

  /**
   * @param {number} seconds since the egg was smashed
   * @param {number} height of its centre above the ground
   */
  function show(seconds, height) {
    for (let index = 0; index < FRAGMENTS; index++) {
      fling(piece, TURN * (0.6 * noise(index) - 0.05), 2.5 + 8 * noise(index + 100), seconds);
      piece.rotation.x = 9 * seconds * noise(index + 200);
      piece.scale.setScalar(0.1 + 0.2 * noise(index + 300));
      piece.updateMatrix();
      pieces.setMatrixAt(index, piece.matrix);
    }
    pieces.instanceMatrix.needsUpdate = true;
    for (const [index, side] of SIDES.entries())
      fling(horns[index], TURN / 4 - 0.25 * side, 11, seconds);
    splash.position.y = Math.max(FOOT - (GRAVITY * seconds ** 2) / 2, -height) + 0.05;
    splash.scale.x = Math.min(1, 0.3 + 6 * seconds);
  }
  return { group: new THREE.Group().add(pieces, splash, ...horns), show };
}

/**
 * Puts a thing where it would be if it were thrown from the centre, in front of the solids.
 * @param {THREE.Object3D} thing
 * @param {number} direction in radians
 * @param {number} speed
 * @param {number} seconds
 */
function fling(thing, direction, speed, seconds) {
  const [x, y] = [Math.cos(direction), Math.sin(direction)].map((part) => part * speed * seconds);
  place(thing, { x, y: y - (GRAVITY * seconds ** 2) / 2, angle: -200 * x }, 0.8);
}
