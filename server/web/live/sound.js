// Short tunes made with Web Audio, and the mute switch that every game shares.

import { recall, remember } from "../storage.js";
import { el } from "../viewer/dom.js";

/**
 * A note that has a `lastHertz` glides to it.
 * @typedef {[hertz: number, seconds: number, lastHertz?: number]} Note
 */

const MUTED_KEY = "koth.muted.v1";
const VOLUME = 0.15;
const SILENCE = 0.001;
const ATTACK_SECONDS = 0.01;

/**
 * `play` is silent until the first gesture, while muted, and in a browser that has no audio.
 * @param {string} label of the switch, which is on when there is sound
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, play: (notes: Note[]) => void}}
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
  return {
    element: el("label", { class: "sound-switch" }, box, label),
    play(notes) {
      if (audio && box.checked && !signal.aborted) playNotes(audio, notes);
    },
  };
}

/**
 * @param {AudioContext} audio
 * @param {Note[]} notes one after another
 */
function playNotes(audio, notes) {
  let start = audio.currentTime;
  for (const [hertz, seconds, lastHertz = hertz] of notes) {
    const tone = new OscillatorNode(audio, { type: "triangle" });
    tone.frequency.setValueAtTime(hertz, start);
    tone.frequency.exponentialRampToValueAtTime(lastHertz, start + seconds);
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + ATTACK_SECONDS);
    volume.gain.exponentialRampToValueAtTime(SILENCE, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
    start += seconds;
  }
}
