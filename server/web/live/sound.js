// Tunes and loops made with Web Audio, and the mute switch that every game shares.

import { recall, remember } from "../storage.js";
import { el } from "../viewer/dom.js";

/**
 * A note that has a `lastHertz` glides to it. One of 0 hertz is a rest.
 * @typedef {[hertz: number, seconds: number, lastHertz?: number]} Note
 */

/**
 * How notes sound. "noise" is a hiss around the note's pitch. A note fades from its start, as if
 * plucked, unless it is `held`.
 * @typedef {{wave?: OscillatorType | "noise", volume?: number, held?: boolean}} Voice
 * @typedef {{notes: Note[], voice?: Voice}} Track
 */

const MUTED_KEY = "koth.muted.v1";
const VOLUME = 0.15;
const SILENCE = 0.001;
const ATTACK_SECONDS = 0.01;
/** The part of a held note that is at full volume. */
const HELD_SHARE = 0.7;
/** A loop's notes are given to the audio clock this long before they are due. */
const LEAD_SECONDS = 0.4;

/**
 * It is silent until the first gesture, while muted, and in a browser that has no audio.
 * @param {string} label of the switch, which is on when there is sound
 * @param {AbortSignal} signal
 */
export function createSound(label, signal) {
  /** @type {AudioContext | undefined} */
  let audio;
  // Browsers let audio start only during a gesture.
  const wake = async () => {
    try {
      audio ??= new AudioContext();
      await audio.resume();
    } catch {
      // The game goes on in silence.
    }
  };
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, wake, { signal });
  signal.addEventListener("abort", () => audio?.close());

  const onchange = () => remember(MUTED_KEY, !box.checked);
  const box = el("input", { type: "checkbox", checked: !recall(MUTED_KEY), onchange });
  const output = () => (box.checked && !signal.aborted ? audio : undefined);
  return {
    element: el("label", { class: "sound-switch" }, box, label),

    /**
     * @param {Note[]} notes one after another
     * @param {Voice} [voice]
     */
    play(notes, voice) {
      const heard = output();
      if (!heard) return;
      let start = heard.currentTime;
      for (const note of notes) {
        playNote(heard, note, start, voice);
        start += note[1];
      }
    },

    /**
     * Plays tracks together, each over and over, while the page is in view.
     * @param {Track[]} tracks
     * @param {AbortSignal} until
     */
    loop(tracks, until) {
      const feed = createLoop(tracks);
      const timer = setInterval(
        () => {
          if (until.aborted || signal.aborted) clearInterval(timer);
          else if (!document.hidden) feed(output());
        },
        (1000 * LEAD_SECONDS) / 4,
      );
    },
  };
}

/**
 * Gives a function that plays the notes that are nearly due. Each starts where the last one ends
 * on the audio clock, so there is no seam. After a silence, all the tracks begin again.
 * @param {Track[]} tracks
 */
function createLoop(tracks) {
  let places = tracks.map(() => ({ index: 0, due: -1 }));
  /** @param {AudioContext | undefined} audio */
  return (audio) => {
    if (!audio) return;
    const now = audio.currentTime;
    if (places.some(({ due }) => due < now)) places = tracks.map(() => ({ index: 0, due: now }));
    for (const [track, { notes, voice }] of tracks.entries()) {
      for (const place = places[track]; place.due < now + LEAD_SECONDS; place.index++) {
        const note = notes[place.index % notes.length];
        playNote(audio, note, place.due, voice);
        place.due += note[1];
      }
    }
  };
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 * @param {number} start
 * @param {Voice} [voice]
 */
function playNote(audio, [hertz, seconds, lastHertz = hertz], start, voice = {}) {
  if (hertz === 0) return;
  const { wave = "triangle", volume = 1, held = false } = voice;
  const { source, tone } = createTone(audio, wave);
  tone.frequency.setValueAtTime(hertz, start);
  tone.frequency.exponentialRampToValueAtTime(lastHertz, start + seconds);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(VOLUME * volume, start + ATTACK_SECONDS);
  if (held) envelope.gain.setValueAtTime(VOLUME * volume, start + HELD_SHARE * seconds);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, start + seconds);
  tone.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** @type {AudioBuffer | undefined} */
let hiss;

/**
 * `source` is what starts and stops, and `tone` is what has the pitch and is heard.
 * @param {AudioContext} audio
 * @param {OscillatorType | "noise"} wave
 */
function createTone(audio, wave) {
  if (wave !== "noise") {
    const oscillator = new OscillatorNode(audio, { type: wave });
    return { source: oscillator, tone: oscillator };
  }
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.getChannelData(0).set(hiss.getChannelData(0).map(() => 2 * Math.random() - 1));
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
  const filter = new BiquadFilterNode(audio, { type: "bandpass" });
  source.connect(filter);
  return { source, tone: filter };
}
