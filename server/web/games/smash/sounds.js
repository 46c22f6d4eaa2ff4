// The music and the noises of Draw To Smash.

/**
 * @typedef {import("../../live/sound.js").Note} Note
 * @typedef {import("../../live/sound.js").Track} Track
 */

const EIGHTH = 0.24;

/**
 * @param {(number | null)[]} semitones from middle C, or null for a rest
 * @param {number} seconds for each
 * @returns {Note[]}
 */
function pluck(semitones, seconds) {
  return semitones.flatMap((semitone) => [
    [semitone === null ? 0 : 261.63 * 2 ** (semitone / 12), EIGHTH * 0.7],
    [0, seconds - EIGHTH * 0.7],
  ]);
}

const _ = null;
const TUNE = [
  [12, _, 7, 9, 12, _, 16, _, 14, 12, 9, _, 7, _, _, _],
  [9, _, 5, 9, 14, _, 12, _, 11, 7, 9, 11, 12, _, _, _],
  [16, 15, 16, _, 12, _, 7, _, 9, 8, 9, _, 17, _, _, _],
  [16, _, 12, _, 14, _, 11, _, 12, _, 7, _, 0, _, _, _],
];
const BASS = [-12, -5, -12, -5, -15, -8, -17, -10, -19, -12, -22, -15, -17, -10, -12, -17];

/** @type {Track[]} */
export const MUSIC = [
  { notes: pluck(TUNE.flat(), EIGHTH), voice: { volume: 0.35 } },
  { notes: pluck(BASS, 2 * EIGHTH), voice: { volume: 0.45 } },
];

/** @type {Record<import("./board.js").Event["kind"] | "win", Track[]>} */
export const NOISES = {
  drop: [{ notes: [[260, 0.09, 950]], voice: { wave: "sine", volume: 2 } }],
  bump: [{ notes: [[520, 0.16, 300]], voice: { wave: "sine" } }],
  smash: [
    {
      notes: [3200, 1800, 2600, 1400].map((hertz) => [hertz, 0.05]),
      voice: { wave: "noise", volume: 5 },
    },
    { notes: [[1100, 0.5, 160]], voice: { wave: "noise", volume: 6, held: true } },
    { notes: [[190, 0.3, 45]], voice: { wave: "sine", volume: 2.5 } },
  ],
  failure: [
    {
      notes: [440, 0, 392, 0, 349, 0, 294].map((hertz) => [
        hertz,
        hertz ? 0.11 : 0.03,
        hertz * 0.8,
      ]),
      voice: { wave: "sawtooth", volume: 0.4 },
    },
  ],
  win: [
    {
      notes: [
        [1568, 0.09],
        [2093, 0.09],
        [2637, 0.45],
      ],
      voice: { wave: "sine" },
    },
  ],
};

/** @returns {Track} */
export function scratch() {
  const hertz = 2600 + 1800 * Math.random();
  return { notes: [[hertz, 0.09, 0.8 * hertz]], voice: { wave: "noise", volume: 0.9, held: true } };
}

/**
 * @param {number} impulse
 * @returns {Track}
 */
export function knock(impulse) {
  const volume = Math.min(2.5, 0.5 + impulse / 10);
  return { notes: [[150, 0.11, 65]], voice: { volume } };
}
