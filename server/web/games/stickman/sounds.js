// The sounds of Stickman Fight, and which of them a scene calls for.

import { ARENA, distance, HEAD, HIP, jointOf, STEPS_A_SECOND, TIP } from "./body.js";

/**
 * @typedef {import("../../live/sound.js").Track} Track
 * @typedef {import("../../live/sound.js").Note} Note
 * @typedef {import("./body.js").Fighter} Fighter
 */

/** A sixteenth, at 168 beats a minute. */
const BEAT = 60 / 168 / 4;
/** In units a second: of a tip that whooshes, and of a body that thumps against the arena. */
const [WHOOSH_SPEED, THUMP_SPEED] = [17, 4];
/** How near to the arena's edge a head or a hip is when it touches. */
const TOUCHING = 0.42;
/** The fewest steps between two plays of a sound. */
const REST_STEPS = { whoosh: 24, other: 5 };

/**
 * One note for each sixteenth.
 * @param {string} tune semitones above `hertz`, with a dot for a rest
 * @param {number} hertz
 * @returns {Note[]}
 */
function sixteenths(tune, hertz) {
  return tune.split(" ").map((note) => [note === "." ? 0 : hertz * 2 ** (Number(note) / 12), BEAT]);
}

/** @type {Track[]} */
export const MUSIC = [
  {
    notes: [0, 0, -4, -2].flatMap((root) =>
      sixteenths("0 0 12 0 0 12 0 0 12 0 0 12 0 0 10 12", 82.4 * 2 ** (root / 12)),
    ),
    voice: { wave: "sawtooth", volume: 0.3, held: true },
  },
  {
    notes: [
      "12 . . 12 . . 10 . 12 . 15 . 12 . 10 .",
      "7 . . 7 . . 10 . 7 . 5 . 3 . 5 .",
      "8 . . 8 . . 12 . 15 . . 15 . . 12 .",
      "14 . . 14 . . 10 . 17 . 15 . 14 . 10 .",
    ].flatMap((bar) => sixteenths(bar, 329.6)),
    voice: { wave: "square", volume: 0.14, held: true },
  },
  { notes: [[150, 4 * BEAT, 20]], voice: { wave: "sine", volume: 1.1 } },
  { notes: sixteenths(". . 24 . 0 . 24 24", 1800), voice: { wave: "noise", volume: 0.5 } },
];

/** @satisfies {Record<string, Track[]>} */
export const SOUNDS = {
  thump: [
    { notes: [[170, 0.2, 45]], voice: { wave: "sine", volume: 2.4 } },
    { notes: [[500, 0.08, 150]], voice: { wave: "noise", volume: 2 } },
  ],
  boing: [
    {
      notes: [
        [130, 0.07, 420],
        [420, 0.06, 260],
        [260, 0.22, 480],
      ],
      voice: { volume: 1.3, held: true },
    },
  ],
  clang: [1180, 1735, 2890].map((hertz) => ({
    notes: [/** @type {Note} */ ([hertz, 0.4, 0.98 * hertz])],
    voice: { volume: 0.6 },
  })),
  swish: [{ notes: [[7000, 0.2, 1500]], voice: { wave: "noise", volume: 2.2 } }],
  whoosh: [{ notes: [[300, 0.25, 1300]], voice: { wave: "noise", volume: 1.2, held: true } }],
  fanfare: [1, 1.26].map((interval) => ({
    notes: [392, 523, 659, 784, 659, 784].map(
      (hertz, index) => /** @type {Note} */ ([hertz * interval, index === 5 ? 0.7 : 0.13]),
    ),
    voice: { wave: /** @type {const} */ ("square"), volume: 0.4, held: true },
  })),
  trombone: [
    {
      notes: [
        [233, 0.35, 226],
        [220, 0.35, 213],
        [208, 0.35, 201],
        [196, 1.1, 165],
      ],
      voice: { wave: "sawtooth", volume: 0.7, held: true },
    },
  ],
};

/** @typedef {keyof typeof SOUNDS} Name */

/**
 * @param {Fighter} before
 * @param {Fighter} after a step later
 * @returns {Name[]}
 */
function soundsOfMoving(before, after) {
  /** @param {number} joint */
  const speed = (joint) => distance(jointOf(before, joint), jointOf(after, joint)) * STEPS_A_SECOND;
  /** @param {import("./body.js").Point} point */
  const touches = ([x, y]) => Math.min(x, y, ARENA.width - x, ARENA.height - y) < TOUCHING;
  /** @param {number} joint */
  const lands = (joint) =>
    speed(joint) > THUMP_SPEED &&
    touches(jointOf(after, joint)) &&
    !touches(jointOf(before, joint));

  /** @type {Name[]} */
  const names = [];
  if (speed(TIP) > WHOOSH_SPEED) names.push("whoosh");
  if (lands(HEAD)) names.push("boing");
  if (lands(HIP)) names.push("thump");
  return names;
}

/**
 * Gives a function that names the sounds of each new scene of a run.
 * @param {import("./body.js").Run} run
 */
export function listenTo({ scenes, stage }) {
  const strike = stage.weapon === "sword" ? "swish" : "clang";
  /** @type {Record<import("./body.js").Impact["kind"], Name[]>} */
  const byImpact = {
    bump: ["boing"],
    clash: ["clang"],
    hit: [strike, "thump"],
    "head hit": [strike, "thump", "boing"],
  };
  /** @type {Map<Name, number>} */
  const quietUntil = new Map();

  /** @param {number} step */
  return (step) => {
    const { fighters, impacts } = scenes[step];
    const wanted = new Set([
      ...impacts.flatMap(({ kind }) => byImpact[kind]),
      ...fighters.flatMap((after, seat) => soundsOfMoving(scenes[step - 1].fighters[seat], after)),
    ]);
    const names = [...wanted].filter((name) => step >= (quietUntil.get(name) ?? 0));
    for (const name of names) {
      quietUntil.set(name, step + (name === "whoosh" ? REST_STEPS.whoosh : REST_STEPS.other));
    }
    return names;
  };
}
