// The city behind the runner: a sky, and three rows of towers that loop at their own speeds.
// Lengths are in the course's units, and y points up from the ground.

import { circle, noise, prefersCalm, trace } from "../../viewer/pen.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{x: number, width: number, height: number, seed: number}} Tower
 * @typedef {(typeof ROWS)[number]} Row
 */

export const WIDTH = 20;
export const HEIGHT = 11.25;
/** How much of the picture lies below the ground. */
export const DEPTH = 2;

const NEON = ["#ff3df0", "#29e6ff", "#a06bff", "#ffb13d"];
/** Any lower, a tube could be taken for a laser. */
const LOWEST_NEON = 4.8;

/** A row repeats after this many units. */
const LOOP = 30;

/** Furthest first. `drift` is the share of the runner's speed at which a row goes by. */
const ROWS = [
  { drift: 0.05, towers: 24, heights: [3.5, 7], colour: "#35195c", window: 0.07, neon: 0 },
  { drift: 0.15, towers: 13, heights: [3, 8.2], colour: "#1c1140", window: 0.1, neon: 0.5 },
  { drift: 0.35, towers: 6, heights: [6, 9], colour: "#0d0a24", window: 0.14, neon: 1 },
].map((row, index) => ({ ...row, towers: planTowers(row.towers, row.heights, index) }));

/**
 * @param {number} count
 * @param {number[]} heights the least and the most
 * @param {number} row
 * @returns {Tower[]}
 */
function planTowers(count, [least, most], row) {
  const plot = LOOP / count;
  return Array.from({ length: count }, (_, index) => {
    const seed = 100 * row + 3.7 * index;
    const width = plot * (0.95 - 0.2 * row - 0.15 * noise(seed));
    const x = index * plot + (plot - width) * noise(seed + 1);
    return { x, width, height: least + (most - least) * noise(seed + 2), seed };
  });
}

/**
 * The sky and each row are painted once for each size of picture, and then only copied.
 * @type {Map<number, HTMLCanvasElement[]>}
 */
const sheetsByScale = new Map();
const MOST_SCALES = 3;

/**
 * @param {number} scale pixels to a unit
 * @param {number} width
 * @param {(pen: Pen) => void} paint
 */
function paintSheet(scale, width, paint) {
  const sheet = document.createElement("canvas");
  Object.assign(sheet, { width: Math.ceil(width * scale), height: Math.ceil(HEIGHT * scale) });
  const pen = /** @type {Pen} */ (sheet.getContext("2d"));
  pen.setTransform(scale, 0, 0, -scale, 0, (HEIGHT - DEPTH) * scale);
  paint(pen);
  return sheet;
}

/** @param {number} scale */
function sheetsAt(scale) {
  const sheets = sheetsByScale.get(scale) ?? [
    paintSheet(scale, WIDTH, paintSky),
    ...ROWS.map((row) => paintSheet(scale, LOOP, (pen) => paintRow(pen, row, scale))),
  ];
  if (!sheetsByScale.has(scale) && sheetsByScale.size === MOST_SCALES) sheetsByScale.clear();
  sheetsByScale.set(scale, sheets);
  return sheets;
}

/** @param {Pen} pen */
function paintSky(pen) {
  const sky = pen.createLinearGradient(0, HEIGHT - DEPTH, 0, 0);
  for (const [index, colour] of ["#070420", "#25104f", "#7a2178", "#c2407a"].entries()) {
    sky.addColorStop(index / 3, colour);
  }
  pen.fillStyle = sky;
  pen.fillRect(0, -DEPTH, WIDTH, HEIGHT);
  pen.fillStyle = "#d9ccff";
  for (let star = 0; star < 60; star++) {
    pen.globalAlpha = noise(star + 0.5);
    pen.fillRect(WIDTH * noise(star), 5.5 + 3.7 * noise(star + 70), 0.035, 0.035);
  }
  pen.globalAlpha = 1;
  const moon = pen.createRadialGradient(14, 6.9, 0, 14, 6.9, 3.6);
  moon.addColorStop(0.39, "#ffc9e8");
  moon.addColorStop(0.4, "#ff7ac855");
  moon.addColorStop(1, "#ff7ac800");
  pen.fillStyle = moon;
  circle(pen, 14, 6.9, 3.6);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Row} row
 * @param {number} scale
 */
function paintRow(pen, row, scale) {
  for (const tower of row.towers) {
    const { x, width, height, seed } = tower;
    pen.fillStyle = row.colour;
    pen.fillRect(x, -DEPTH, width, height + DEPTH);
    pen.fillRect(x + width * 0.2, height - 0.1, width * 0.5, 0.1 + 0.5 * noise(seed + 3));
    pen.fillRect(x + width * 0.4, height, 0.05, 1.4 * noise(seed + 4));
    paintWindows(pen, tower, row.window);
    if (height > LOWEST_NEON + 1 && noise(seed + 5) < row.neon) paintNeon(pen, tower, scale);
  }
  // The foot of the city is kept dark and plain, so that the course stands out.
  const haze = pen.createLinearGradient(0, 5, 0, 1);
  haze.addColorStop(0, "#150b3300");
  haze.addColorStop(1, "#150b33b0");
  pen.fillStyle = haze;
  pen.fillRect(0, -DEPTH, LOOP, HEIGHT);
}

/**
 * @param {Pen} pen
 * @param {Tower} tower
 * @param {number} size
 */
function paintWindows(pen, { x, width, height, seed }, size) {
  for (let left = x + size; left < x + width - 2 * size; left += 2.2 * size) {
    for (let bottom = height - 3 * size; bottom > -DEPTH; bottom -= 2.6 * size) {
      const luck = noise(seed + left * 7.3 + bottom * 13.1);
      pen.fillStyle = luck < 0.1 ? "#ffd88a77" : "#7fd6ff44";
      if (luck < 0.33) pen.fillRect(left, bottom, size, size);
    }
  }
}

/**
 * A tube along the roof and down one corner.
 * @param {Pen} pen
 * @param {Tower} tower
 * @param {number} scale
 */
function paintNeon(pen, { x, width, height, seed }, scale) {
  pen.save();
  pen.strokeStyle = neonOf(seed);
  pen.shadowColor = neonOf(seed);
  pen.shadowBlur = 0.3 * scale;
  pen.lineWidth = 0.05;
  trace(pen, [
    [x, height],
    [x + width, height],
    [x + width, Math.max(height - 3, LOWEST_NEON)],
  ]);
  pen.stroke();
  pen.restore();
}

/** @param {number} seed */
function neonOf(seed) {
  return NEON[Math.floor(noise(seed + 6) * NEON.length)];
}

/**
 * A holographic screen on a tower's face. It shows a chart, a wave or turning rings.
 * @param {Pen} pen with the tower's left edge at x = 0
 * @param {Tower} tower
 * @param {number} index of the tower
 * @param {number} seconds
 */
function drawHologram(pen, { width, height, seed }, index, seconds) {
  const [wide, high] = [width + 0.3, 1.15];
  pen.translate(-0.45, Math.min(height, 8.6) - 0.3 - high);
  pen.fillStyle = neonOf(seed + 1);
  pen.strokeStyle = neonOf(seed + 1);
  pen.lineWidth = 0.04;
  pen.globalAlpha = 0.16;
  pen.fillRect(0, 0, wide, high);
  pen.fillRect(0, ((seconds * 0.6 + seed) % 1) * (high - 0.15), wide, 0.15);
  pen.globalAlpha = 0.55 + 0.15 * noise(Math.floor(seconds * 9) + seed);
  pen.strokeRect(0, 0, wide, high);
  const shares = Array.from({ length: index % 3 ? 24 : 8 }, (_, at) => at);
  const swing = (/** @type {number} */ at) => 0.5 + 0.36 * Math.sin(at + 3 * seconds);
  if (index % 3 === 0) {
    for (const at of shares) {
      pen.fillRect(((at + 0.7) * wide) / 9, 0.1, wide / 14, (high - 0.15) * swing(at * at));
    }
  } else if (index % 3 === 1) {
    trace(
      pen,
      shares.map((at) => [((at + 1) * wide) / 25, high * swing(at * 0.6)]),
    );
    pen.stroke();
  } else {
    pen.beginPath();
    for (const turn of [0, 1, 2]) {
      pen.moveTo(wide / 2 + 0.45 * Math.abs(Math.cos(seconds + turn)), high / 2);
      pen.ellipse(wide / 2, high / 2, 0.45 * Math.abs(Math.cos(seconds + turn)), 0.45, 0, 0, 7);
    }
    pen.stroke();
  }
}

/**
 * @param {Pen} pen with x = 0 at the picture's left edge, which is the canvas's
 * @param {number} distance that the runner has come
 * @param {number} seconds
 */
export function drawCity(pen, distance, seconds) {
  const scale = pen.getTransform().a;
  const [sky, ...sheets] = sheetsAt(scale);
  /** @type {(row: Row) => number[]} */
  const startsOf = ({ drift }) => [0, LOOP].map((lap) => lap - ((distance * drift) % LOOP));
  pen.save();
  pen.resetTransform();
  pen.drawImage(sky, 0, 0);
  for (const [index, row] of ROWS.entries()) {
    const first = Math.round(startsOf(row)[0] * scale);
    for (const lap of [0, 1]) pen.drawImage(sheets[index], first + lap * sheets[index].width, 0);
  }
  pen.restore();

  const nearest = ROWS[ROWS.length - 1];
  for (const start of startsOf(nearest)) {
    for (const [index, tower] of nearest.towers.entries()) {
      if (start + tower.x > WIDTH + 1 || start + tower.x + tower.width < 0) continue;
      pen.save();
      pen.translate(start + tower.x, 0);
      drawHologram(pen, tower, index, prefersCalm() ? 0 : seconds);
      pen.restore();
    }
  }
}
