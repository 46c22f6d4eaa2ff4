// The paper, the light and a level's solids, as 3D objects.

import * as THREE from "../../lib/three/three.module.js";
import { HEIGHT, WIDTH } from "./board.js";
import { COLOURS, SOLID_COLOURS } from "./colours.js";
import { brick, createOutlined, createToon, dark, place } from "./materials.js";

/** @typedef {import("./board.js").Solid} Solid */

const SOLID_DEPTH = 0.7;
const SQUARE = 0.5;
const PAPER_Z = -1;
/** Of the square that the brick texture covers. */
const BRICKS_SIZE = 1.8;

const rules = new THREE.LineBasicMaterial({ color: COLOURS.rule });
const toons = new Map(Object.entries(SOLID_COLOURS).map(([kind, c]) => [kind, createToon(c)]));

/** Graph paper, lit from the upper left. */
export function createWorld() {
  const ends = [];
  for (let at = -SQUARE; at <= HEIGHT; at += SQUARE) {
    ends.push(-1, at, PAPER_Z, WIDTH, at, PAPER_Z, at, -1, PAPER_Z, at, HEIGHT, PAPER_Z);
  }
  const grid = new THREE.BufferGeometry();
  grid.setAttribute("position", new THREE.Float32BufferAttribute(ends, 3));
  const sun = new THREE.DirectionalLight("#fff", 0.55);
  sun.position.set(-0.6, 0.7, 0.8);
  const world = new THREE.Scene();
  world.background = new THREE.Color(COLOURS.paper);
  return world.add(new THREE.LineSegments(grid, rules), sun, new THREE.AmbientLight("#fff", 0.5));
}

/**
 * `moving` has the objects of the solids that move, in their order.
 * @param {Solid[]} solids
 */
export function createSolids(solids) {
  // Each is a little nearer than the last, so that faces which overlap do not flicker.
  const objects = solids.map((solid, index) => {
    return place(createSolid(solid), solid, solid.kind === "platform" ? 0 : index / 200 - 0.1);
  });
  return {
    group: new THREE.Group().add(...objects),
    moving: objects.filter((_, index) => solids[index].moves),
  };
}

/** @param {Solid} solid */
function createSolid(solid) {
  const { kind, radius, width = 0, height = 0 } = solid;
  const material = toons.get(kind) ?? brick;
  if (kind === "boulder") return createBoulder(radius ?? 0, material);
  if (radius) return createOutlined((margin) => createPin(radius + margin), material);
  const box = createOutlined((margin) => {
    const sides = [width, height, SOLID_DEPTH].map((side) => side + 2 * margin);
    return layBricks(new THREE.BoxBufferGeometry(...sides), solid);
  }, material);
  return kind === "seesaw" ? box.add(new THREE.Mesh(createPin(0.1, SOLID_DEPTH + 0.1), dark)) : box;
}

/**
 * A cylinder that points out of the paper.
 * @param {number} radius
 */
function createPin(radius, length = SOLID_DEPTH) {
  return new THREE.CylinderBufferGeometry(radius, radius, length, 16).rotateX(Math.PI / 2);
}

/**
 * Its facets and its pits show it turning.
 * @param {number} radius
 * @param {THREE.Material} material
 */
function createBoulder(radius, material) {
  const rock = createOutlined((margin) => {
    const geometry = new THREE.IcosahedronBufferGeometry(1.03 * radius + margin, 1);
    geometry.computeVertexNormals();
    return geometry;
  }, material);
  for (const [x, y] of [
    [0.4, 0.2],
    [-0.2, -0.45],
    [0.05, 0.5],
  ]) {
    const pit = new THREE.Mesh(new THREE.CircleBufferGeometry(0.04, 8), dark);
    rock.add(place(pit, { x: x * radius, y: y * radius, angle: 0 }, radius));
  }
  return rock;
}

/**
 * Maps the texture by place, so that bricks are of one size and line up from box to box.
 * @param {THREE.BufferGeometry} geometry
 * @param {Solid} solid
 */
function layBricks(geometry, { x, y }) {
  const { position, uv } = geometry.attributes;
  for (let index = 0; index < position.count; index++) {
    const [across, up] = [x + position.getX(index), y + position.getY(index)];
    const depth = position.getZ(index) - SOLID_DEPTH / 2;
    uv.setXY(index, (across - depth / 4) / BRICKS_SIZE, (up - depth / 4) / BRICKS_SIZE);
  }
  return geometry;
}
