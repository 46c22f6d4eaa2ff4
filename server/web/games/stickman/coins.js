// The coins that hits throw out.

import * as THREE from "../../lib/three/three.module.js";
import { clamp, noise, TURN } from "../../viewer/pen.js";
import { ARENA, STEPS_A_SECOND } from "./body.js";
import { createInstances } from "./fighter.js";

/** @typedef {import("./effects.js").Event} Event */

export const COIN_SECONDS = 1.4;
const MOST_COINS = 80;
const RADIUS = 0.17;
const GRAVITY = 20;
/** The share of its speed that a coin keeps when it meets the floor. */
const BOUNCE = 0.55;

const GOLD = new THREE.MeshPhongMaterial({
  color: 0xffd21f,
  emissive: 0x553800,
  flatShading: true,
});

/**
 * The height of a coin that is thrown upwards, and bounces once.
 * @param {number} start
 * @param {number} speed
 * @param {number} seconds
 */
function heightAfter(start, speed, seconds) {
  /** @type {(launch: number, time: number) => number} */
  const rise = (launch, time) => launch * time - (GRAVITY * time ** 2) / 2;
  const landingSpeed = Math.sqrt(speed ** 2 + 2 * GRAVITY * start);
  const landing = (speed + landingSpeed) / GRAVITY;
  if (seconds < landing) return start + rise(speed, seconds);
  return Math.max(0, rise(BOUNCE * landingSpeed, seconds - landing));
}

export function createCoins() {
  const coin = new THREE.CylinderBufferGeometry(RADIUS, RADIUS, 0.05, 8).rotateX(TURN / 4);
  const mesh = createInstances(coin, GOLD, MOST_COINS);
  const placer = new THREE.Object3D();

  /**
   * @param {Event} hit
   * @param {number} index of the coin, among the hit's
   * @param {number} seconds since the hit
   */
  function place({ x, y, step, seat }, index, seconds) {
    const seed = step + 0.37 * index + 0.11 * seat;
    const across = x + 10 * (noise(seed) - 0.5) * seconds;
    const height = heightAfter(y, 2 + 7 * noise(seed + 0.05), seconds);
    placer.position.set(clamp(across, RADIUS, ARENA.width - RADIUS), RADIUS + height, 0.6);
    placer.rotation.set(0, 14 * seconds + index, seed);
    placer.scale.setScalar(clamp(5 * (COIN_SECONDS - seconds), 0.01, 1));
    placer.updateMatrix();
    mesh.setMatrixAt(mesh.count++, placer.matrix);
  }

  /**
   * @param {Event[]} events of the last COIN_SECONDS
   * @param {number} time in steps
   */
  function arrange(events, time) {
    mesh.count = 0;
    for (const event of events) {
      for (let index = 0; index < event.coins && mesh.count < MOST_COINS; index++) {
        place(event, index, (time - event.step) / STEPS_A_SECOND);
      }
    }
    mesh.instanceMatrix.needsUpdate = true;
  }
  return { mesh, arrange };
}
