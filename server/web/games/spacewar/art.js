// How Spacewar looks. Red's ship and missiles are solid, and blue's are hollow.

import {
  circle,
  clamp,
  drawWrapped,
  noise,
  pixel,
  prefersCalm,
  TURN,
  trace,
  write,
} from "../../viewer/pen.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {import("./replay.js").Stage} Stage
 * @typedef {{kind: keyof typeof EFFECT_FRAMES, step: number, seat: number, x: number,
 *   y: number}} Effect
 */

export const COLOURS = ["#ff6b7a", "#6ba4ff"];

const SOLID_SEAT = 0;
const FIRE = "#ffd23f";
const WRECK = "#8a8fa8";
const STAR_COUNT = 110;
const EFFECT_FRAMES = {
  damage: 14,
  death: 22,
  explosion: 36,
  departure: 16,
  arrival: 16,
  loss: 60,
};

/**
 * @param {number} time
 * @param {number} [seed]
 */
function flicker(time, seed = 0) {
  return prefersCalm() ? 0.5 : noise(Math.floor(time / 2) + seed * 0.37);
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {number} time
 */
export function drawSky(pen, { width, height, sun: [x, y, radius] }, time) {
  const dot = pixel(pen);
  pen.save();
  pen.fillStyle = "#cdd6ff";
  for (let star = 0; star < STAR_COUNT; star++) {
    const size = dot * (1 + noise(star + 0.6));
    pen.globalAlpha = 0.15 + 0.4 * noise(star + 0.8);
    pen.fillRect(width * noise(star + 0.2), height * noise(star + 0.4), size, size);
  }
  pen.globalAlpha = 1;
  pen.translate(x, y);
  const glow = pen.createRadialGradient(0, 0, radius, 0, 0, 9 * radius);
  glow.addColorStop(0, "#ffb02e99");
  glow.addColorStop(0.3, "#ff7a2e2a");
  glow.addColorStop(1, "#ff7a2e00");
  pen.fillStyle = glow;
  circle(pen, 0, 0, 9 * radius);
  pen.fill();
  pen.strokeStyle = FIRE;
  pen.beginPath();
  for (let ray = 0; ray < 8; ray++) {
    pen.rotate(TURN / 8);
    pen.moveTo(0, 0);
    pen.lineTo(radius * (1.5 + flicker(time / 2, ray)), 0);
  }
  pen.stroke();
  pen.fillStyle = "#fff6d5";
  circle(pen, 0, 0, radius);
  pen.fill();
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {{x: number, y: number, rot: number, shape: number, burning: number, isAlive: boolean,
 *   seat: number, name: string}} ship
 * @param {number} time
 */
export function drawShip(pen, stage, { x, y, rot, shape, burning, isAlive, seat, name }, time) {
  const dot = pixel(pen);
  const colour = isAlive ? COLOURS[seat] : WRECK;
  drawWrapped(pen, [x, y], stage, 36, () => {
    pen.rotate((rot / 360) * TURN);
    if (burning && isAlive) {
      drawFlame(pen, 5, 14 + 8 * flicker(time, seat), "#ff8a2e");
      drawFlame(pen, 2.5, 8 + 4 * flicker(time, seat), "#fff6d5");
    }
    trace(pen, stage.hulls[shape]);
    pen.closePath();
    pen.fillStyle = seat === SOLID_SEAT ? colour : "#02030a";
    pen.fill();
    pen.strokeStyle = colour;
    pen.lineWidth = Math.max(1.6, 1.2 * dot);
    pen.stroke();
  });
  const margin = (4 + 3.1 * name.length) * dot;
  const drop = 22 + 8 * dot;
  const top = y + drop + 8 * dot < stage.height ? y + drop : y - drop;
  pen.fillStyle = `${colour}bb`;
  write(pen, name, clamp(x, margin, stage.width - margin), top, 10);
}

/**
 * @param {Pen} pen
 * @param {number} halfWidth
 * @param {number} length
 * @param {string} colour
 */
function drawFlame(pen, halfWidth, length, colour) {
  const stern = 16;
  pen.beginPath();
  pen.moveTo(-halfWidth, stern);
  pen.lineTo(0, stern + length);
  pen.lineTo(halfWidth, stern);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {number} seat
 * @param {number[][]} trail from the missile backwards, running on past the field's edges
 */
export function drawMissile(pen, stage, seat, trail) {
  const dot = pixel(pen);
  const [x, y] = trail[0];
  const path = trail.map((place) => [place[0] - x, place[1] - y]);
  drawWrapped(pen, trail[0], stage, 4 + Math.hypot(...path[path.length - 1]), () => {
    pen.strokeStyle = COLOURS[seat];
    pen.lineWidth = Math.max(1.3, dot);
    pen.globalAlpha = 0.2;
    for (const length of [path.length, 5, 3]) {
      trace(pen, path.slice(0, length));
      pen.stroke();
    }
    pen.globalAlpha = 1;
    pen.fillStyle = seat === SOLID_SEAT ? "#ffd9dd" : "#02030a";
    circle(pen, 0, 0, Math.max(2.3, 1.7 * dot));
    pen.fill();
    pen.stroke();
  });
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {Effect} effect
 * @param {number} age in frames
 */
export function drawEffect(pen, stage, { kind, step, seat, x, y }, age) {
  const part = (age + 1) / (EFFECT_FRAMES[kind] + 1);
  if (age < 0 || part >= 1) return;
  const spread = 1 - (1 - part) ** 2;
  pen.save();
  pen.globalAlpha = 1 - part;
  pen.strokeStyle = COLOURS[seat];
  pen.fillStyle = COLOURS[seat];
  pen.lineWidth = Math.max(1.6, pixel(pen));
  if (kind === "loss") {
    write(pen, "Lost in hyperspace", stage.width * (0.25 + seat / 2), stage.height / 12, 14);
  } else if (kind === "departure" || kind === "arrival") {
    for (const radius of [20, 32, 44]) {
      circle(pen, x, y, radius * (kind === "arrival" ? spread : 1 - spread));
      pen.stroke();
    }
  } else {
    const size = { damage: 26, death: 48, explosion: 90 }[kind];
    pen.translate(x, y);
    if (kind !== "damage") {
      circle(pen, 0, 0, 12 + 0.6 * size * spread);
      pen.stroke();
    }
    drawSparks(pen, size, spread, step);
  }
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {number} size
 * @param {number} spread from 0 to 1
 * @param {number} seed
 */
function drawSparks(pen, size, spread, seed) {
  const colours = [pen.strokeStyle, FIRE, "#fff"];
  for (let spark = 0; spark < size / 2; spark++) {
    const reach = 4 + size * spread * (0.25 + 0.75 * noise(seed + spark));
    pen.rotate(TURN * noise(seed + spark + 0.5));
    pen.strokeStyle = colours[spark % colours.length];
    pen.beginPath();
    pen.moveTo(reach, 0);
    pen.lineTo(reach + 7 * (1 - spread), 0);
    pen.stroke();
  }
}
