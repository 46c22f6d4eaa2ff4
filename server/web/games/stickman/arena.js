// The arena in 3D: its floor and walls, the light, and the gradient behind.

import * as THREE from "../../lib/three/three.module.js";
import { ARENA } from "./body.js";

/** What the picture shows beyond the arena: at each side, and below. */
export const [WALL, FLOOR] = [0.25, 0.6];
const DEPTH = 3;

const STONE = new THREE.MeshPhongMaterial({ color: 0x3a1618, flatShading: true, shininess: 0 });

const GRADIENT = new THREE.ShaderMaterial({
  uniforms: { seconds: { value: 0 } },
  vertexShader: `
    uniform float seconds;
    varying float redness;
    void main() {
      float wave = sin(4.0 * uv.x + 0.7 * seconds) + sin(2.3 * uv.x - 0.45 * seconds);
      redness = 1.1 - 1.15 * uv.y + 0.13 * wave;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `
    varying float redness;
    void main() {
      gl_FragColor = vec4(0.5 * smoothstep(0.0, 1.1, redness), 0.0, 0.0, 1.0);
    }`,
});

/**
 * @param {number} left
 * @param {number} bottom
 * @param {number} width
 * @param {number} height
 */
function createSlab(left, bottom, width, height) {
  const box = new THREE.BoxBufferGeometry(width, height, DEPTH);
  return new THREE.Mesh(box.translate(left + width / 2, bottom + height / 2, -DEPTH / 4), STONE);
}

export function createArena() {
  const { width, height } = ARENA;
  const plane = new THREE.PlaneBufferGeometry(width + 4, height + 3, 24, 1);
  const backdrop = new THREE.Mesh(plane.translate(width / 2, height / 2, -DEPTH), GRADIENT);
  const lamp = new THREE.DirectionalLight(0xffffff, 0.65);
  lamp.position.set(-4, 9, 6);
  const group = new THREE.Group().add(
    backdrop,
    createSlab(-2, -2, width + 4, 2),
    createSlab(-2, 0, 2, height + 2),
    createSlab(width, 0, 2, height + 2),
    new THREE.AmbientLight(0xffffff, 0.6),
    lamp,
  );

  /** @param {number} seconds */
  function arrange(seconds) {
    GRADIENT.uniforms.seconds.value = seconds;
  }
  return { group, arrange };
}
