// A fighter and its weapon in 3D.

import * as THREE from "../../lib/three/three.module.js";
import {
  angleOf,
  between,
  COLOURS,
  distance,
  HAND,
  HEAD,
  HIP,
  JOINT_COUNT,
  LENGTHS,
  LIMBS,
  RADII,
  TIP,
  TORSO,
} from "./body.js";

/** @typedef {import("./body.js").Point} Point */

const RADIAL_SEGMENTS = 8;
/** The width of the pale edge that lets pure blue be seen against black. */
const OUTLINE = 0.035;
/** How far in front of its holder a weapon is. */
const WEAPON_DEPTH = 0.25;
const SHADOW_RADIUS = 0.85;

/** @param {THREE.MeshPhongMaterialParameters} parameters */
const faceted = (parameters) => new THREE.MeshPhongMaterial({ flatShading: true, ...parameters });

const SKINS = COLOURS.map((color) => faceted({ color, specular: 0x222222 }));
const OUTLINES = [0xffe0b0, 0x9db8ff].map((color) => new THREE.MeshBasicMaterial({ color }));
const FLASH = faceted({ color: 0xffffff, emissive: 0xaaaaaa });
const WHITE = new THREE.MeshBasicMaterial({ color: 0xffffff });
const SHADOW = new THREE.MeshBasicMaterial({ color: 0x1c080a });
const SILVER = faceted({ color: 0xc0c0c0, specular: 0xffffff, shininess: 20 });
const STEEL = faceted({ color: 0x8b9099 });
const BRASS = faceted({ color: 0xd9a520 });

const placer = new THREE.Object3D();

/**
 * From the origin along x.
 * @param {number} radius
 * @param {number} length between the middles of its ends
 */
function createCapsule(radius, length) {
  const profile = [-90, -45, 0, 0, 45, 90].map((degrees, index) => {
    const angle = (degrees * Math.PI) / 180;
    const along = radius * Math.sin(angle) + (index < 3 ? 0 : length);
    return new THREE.Vector2(radius * Math.cos(angle), along);
  });
  return new THREE.LatheBufferGeometry(profile, RADIAL_SEGMENTS).rotateZ(-Math.PI / 2);
}

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Material} material
 * @param {number} count
 */
export function createInstances(geometry, material, count) {
  const mesh = new THREE.InstancedMesh(geometry, material, count);
  mesh.frustumCulled = false; // it would go by the geometry's place, and not the instances'
  return mesh;
}

/**
 * @param {THREE.InstancedMesh} mesh
 * @param {number} index
 * @param {Point} point
 * @param {number} angle
 * @param {[number, number, number]} scale
 */
function placeInstance(mesh, index, [x, y], angle, scale) {
  placer.position.set(x, y, 0);
  placer.rotation.z = angle;
  placer.scale.set(...scale);
  placer.updateMatrix();
  mesh.setMatrixAt(index, placer.matrix);
  mesh.instanceMatrix.needsUpdate = true;
}

/** @param {number} joint */
function radiusOf(joint) {
  if (joint === HEAD) return RADII.head;
  return joint === TORSO || joint === HIP ? RADII.trunk : 1.25 * RADII.limb;
}

/**
 * The spheres and capsules of a body, in one material.
 * @param {THREE.Material} material
 * @param {number} swelling added to every radius
 */
function createFigure(material, swelling) {
  const joints = Array.from({ length: JOINT_COUNT }, (_, joint) => joint).filter((j) => j !== TIP);
  const balls = createInstances(new THREE.SphereBufferGeometry(1, 10, 7), material, joints.length);
  const limb = createCapsule(RADII.limb + swelling, LENGTHS.arm);
  const limbs = createInstances(limb, material, LIMBS.length);
  const trunk = createInstances(createCapsule(RADII.trunk + swelling, LENGTHS.trunk), material, 1);
  const meshes = [balls, limbs, trunk];

  /** @param {Point[]} pose */
  function arrange(pose) {
    for (const [index, joint] of joints.entries()) {
      const radius = radiusOf(joint) + swelling;
      placeInstance(balls, index, pose[joint], 0, [radius, radius, radius]);
    }
    for (const [index, { from, to, length }] of LIMBS.entries()) {
      const angle = angleOf(pose[from], pose[to]);
      placeInstance(limbs, index, pose[from], angle, [length / LENGTHS.arm, 1, 1]);
    }
    placeInstance(trunk, 0, pose[TORSO], angleOf(pose[TORSO], pose[HIP]), [1, 1, 1]);
  }
  return { meshes, group: new THREE.Group().add(...meshes), arrange };
}

/**
 * @param {[number, number, number]} size
 * @param {Point} middle
 * @param {THREE.Material} material
 */
function createBox(size, [x, y], material) {
  return new THREE.Mesh(new THREE.BoxBufferGeometry(...size).translate(x, y, 0), material);
}

/** Each runs along x, from the hand at the origin. */
const WEAPONS = {
  sword() {
    const point = new THREE.BoxBufferGeometry(0.155, 0.155, 0.05).rotateZ(Math.PI / 4);
    return [
      createBox([LENGTHS.sword - 0.2, 0.22, 0.05], [LENGTHS.sword / 2 + 0.1, 0], SILVER),
      new THREE.Mesh(point.translate(LENGTHS.sword, 0, 0), SILVER),
      createBox([0.1, 0.52, 0.16], [0.19, 0], BRASS),
    ];
  },
  pistol() {
    const barrel = new THREE.CylinderBufferGeometry(0.15, 0.15, LENGTHS.pistol, RADIAL_SEGMENTS);
    barrel.rotateZ(Math.PI / 2).translate(LENGTHS.pistol / 2 + 0.17, 0.04, 0);
    return [
      new THREE.Mesh(barrel, SILVER),
      createBox([0.62, 0.38, 0.34], [0.3, 0.02], SILVER),
      createBox([0.26, 0.42, 0.22], [0.1, -0.3], STEEL),
      createBox([0.08, 0.1, 0.06], [LENGTHS.pistol + 0.08, 0.22], BRASS),
    ];
  },
};

/**
 * @param {number} seat
 * @param {import("./body.js").Stage["weapon"]} weaponName
 */
export function createFighter(seat, weaponName) {
  const body = createFigure(SKINS[seat], 0);
  const outline = createFigure(OUTLINES[seat], OUTLINE);
  const weapon = new THREE.Group().add(...WEAPONS[weaponName]());
  const eyes = createInstances(new THREE.SphereBufferGeometry(0.06, 6, 4), WHITE, 2);
  const shadow = new THREE.Mesh(
    new THREE.CircleBufferGeometry(1, 16).rotateX(-Math.PI / 2),
    SHADOW,
  );
  outline.group.scale.z = 0.1;
  eyes.position.z = RADII.head;

  /**
   * @param {Point[]} pose
   * @param {Point} watched what it looks at
   * @param {{isFlashing: boolean, isOut: boolean}} state
   */
  function arrange(pose, watched, { isFlashing, isOut }) {
    body.arrange(pose);
    outline.arrange(pose);
    for (const mesh of body.meshes) mesh.material = isFlashing ? FLASH : SKINS[seat];
    shadow.position.set(pose[HIP][0], 0.01, -0.1);
    shadow.scale.setScalar(SHADOW_RADIUS / (1 + 0.15 * pose[HIP][1]));
    weapon.position.set(...pose[HAND], WEAPON_DEPTH);
    weapon.rotation.z = angleOf(pose[HAND], pose[TIP]);

    const [x, y] = between(pose[HEAD], watched, 0.12 / (distance(pose[HEAD], watched) || 1));
    for (const [index, side] of [-0.11, 0.11].entries()) {
      placeInstance(eyes, index, [x + side, y + 0.08], 0, [1, isOut || isFlashing ? 0.4 : 1.5, 1]);
    }
  }
  return { group: new THREE.Group().add(body.group, outline.group, weapon, eyes, shadow), arrange };
}
