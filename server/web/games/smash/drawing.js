// The drawing as a tube of clay: a cylinder for each segment, and a ball at each point.

import * as THREE from "../../lib/three/three.module.js";
import { MOST_POINTS, STROKE_RADIUS } from "./board.js";
import { COLOURS } from "./colours.js";
import { createOutline, createToon, OUTLINE } from "./materials.js";

const SIDES = 10;
const layers = [
  { material: createToon(COLOURS.clay), margin: 0 },
  { material: createOutline(), margin: OUTLINE },
];

export function createDrawing() {
  const tubes = layers.map(({ material, margin }) => {
    const rod = new THREE.CylinderBufferGeometry(1, 1, 1, SIDES, 1, true).rotateZ(Math.PI / 2);
    const ball = new THREE.SphereBufferGeometry(1, SIDES, SIDES / 2 + 1);
    const [rods, balls] = [rod, ball].map((each) => {
      const mesh = new THREE.InstancedMesh(each, material, MOST_POINTS);
      mesh.frustumCulled = false;
      return mesh;
    });
    return { rods, balls, margin };
  });
  return {
    group: new THREE.Group().add(...tubes.flatMap(({ rods, balls }) => [rods, balls])),
    /**
     * @param {import("./board.js").Point[]} points
     * @param {number} swelling 1 for its true thickness
     */
    shape(points, swelling) {
      for (const { rods, balls, margin } of tubes) {
        arrange(rods, balls, points, swelling * STROKE_RADIUS + margin);
      }
    },
  };
}

/**
 * @param {THREE.InstancedMesh} rods
 * @param {THREE.InstancedMesh} balls
 * @param {import("./board.js").Point[]} points
 * @param {number} radius
 */
function arrange(rods, balls, points, radius) {
  const matrix = new THREE.Matrix4();
  const size = new THREE.Vector3();
  for (const [index, [x, y]] of points.entries()) {
    balls.setMatrixAt(index, matrix.makeScale(radius, radius, radius).setPosition(x, y, 0));
    if (index === 0) continue;
    const [run, rise] = [x - points[index - 1][0], y - points[index - 1][1]];
    size.set(Math.hypot(run, rise), radius, radius);
    matrix.makeRotationZ(Math.atan2(rise, run)).scale(size);
    rods.setMatrixAt(index - 1, matrix.setPosition(x - run / 2, y - rise / 2, 0));
  }
  balls.count = points.length;
  rods.count = Math.max(0, points.length - 1);
  balls.instanceMatrix.needsUpdate = true;
  rods.instanceMatrix.needsUpdate = true;
}
