// Devinette for a person: one round at a time, in a plain form.

import { translateProblem } from "../../live/problems.js";
import { createSound } from "../../live/sound.js";
import { el, fill } from "../../viewer/dom.js";
import { keepInView } from "../../viewer/fit.js";
import { describeScene, TUNES, WORDS } from "./words.js";

/**
 * @typedef {import("../../live/host.js").Host} Host
 * @typedef {ReturnType<typeof createForm>} Form
 * @typedef {ReturnType<typeof createSound>} Sound
 */

export const language = "fr";

/** @param {Host} host */
export function createGame(host) {
  const sound = createSound(WORDS.sound, host.signal);
  const round = el("div");
  const newRound = () => {
    const form = createForm(newRound);
    playRound(host, form, sound);
    fill(round, form.element);
    requestAnimationFrame(() => form.field.focus()); // by then the first round is on the page
  };
  newRound();
  const heading = [el("h2", {}, WORDS.heading), el("p", {}, WORDS.allowance)];
  return el("section", { class: "guess" }, heading, round, sound.element);
}

/** @param {() => void} newRound */
function createForm(newRound) {
  // A browser drops from a field of type "number" whatever it dislikes, so "5,5" would be 55.
  const range = { type: "text", pattern: " *0*([1-9][0-9]?|100) *", required: true };
  const field = el("input", { ...range, inputmode: "numeric", "aria-label": WORDS.field });
  const parts = {
    field,
    submit: el("button", { type: "submit" }, WORDS.submit),
    problem: el("p", { class: "problem", role: "alert" }),
    message: el("p", { class: "message", role: "status", tabindex: -1 }),
    count: el("p", { class: "count" }, WORDS.count(0)),
    past: el("ol", { class: "past", "aria-label": WORDS.past }),
    again: el(
      "button",
      { type: "button", class: "again", hidden: true, onclick: newRound },
      WORDS.again,
    ),
  };
  // The second half of a double click finds the field empty, which is no mistake to report.
  parts.submit.onclick = (event) => {
    if (event.detail > 1 && field.value === "") event.preventDefault();
  };
  const entry = el("div", { class: "entry" }, field, parts.submit);
  const lines = [entry, parts.problem, parts.message, parts.count, parts.again, parts.past];
  return { ...parts, element: el("form", { novalidate: true, autocomplete: "off" }, lines) };
}

/**
 * The server is asked for a game only at the first guess, so that an idle page holds none.
 * @param {Host} host
 * @param {Form} form
 * @param {Sound} sound
 */
function playRound(host, form, sound) {
  const { field, problem } = form;
  /** @type {import("../../live/live.js").Live | undefined} */
  let live;
  let isSending = false;

  /** @param {number} guess */
  async function send(guess) {
    if (!live) {
      live = await host.start({ rounds: 1 });
      follow(live, form, sound);
      keepInView(form.element, live.signal);
    }
    return live.move([guess]);
  }

  form.element.onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    field.focus();
    field.ariaInvalid = String(!field.validity.valid);
    fill(problem, !field.validity.valid && WORDS.refusal);
    if (!field.validity.valid) return field.select();
    // The field is emptied at once, so a second click or Enter has nothing to send.
    const guess = Number(field.value);
    field.value = "";
    isSending = true;
    const isTaken = await send(guess).catch((error) => showFailure(form, error.message));
    if (!isTaken && !field.value) field.value = String(guess);
    isSending = false;
  };
}

/**
 * @param {import("../../live/live.js").Live} live
 * @param {Form} form
 * @param {Sound} sound
 */
async function follow(live, form, sound) {
  const { error } = await live.begin(({ stage, scene }) => showScene(form, sound, stage, scene));
  if (error) showFailure(form, error);
  form.field.disabled = true;
  form.submit.disabled = true;
  form.again.hidden = false;
  // Not the button, where a second Enter would start a new round before the result was read.
  form.message.focus();
}

/**
 * @param {Form} form
 * @param {Sound} sound
 * @param {import("./round.js").Stage} stage
 * @param {import("./round.js").Scene} scene
 */
function showScene({ message, count, past }, sound, stage, scene) {
  const { outcome, lines } = describeScene(stage, scene);
  message.dataset.outcome = outcome;
  fill(
    message,
    lines.map((line) => el("strong", {}, line)),
  );
  const guess = el("b", {}, scene.guesses.at(-1));
  past.append(el("li", {}, guess, ` ${WORDS.hints[scene.hint]}`));
  count.textContent = WORDS.count(scene.guesses.length);
  sound.play(TUNES[outcome]);
}

/**
 * @param {Form} form
 * @param {string} reason in English
 */
function showFailure({ problem }, reason) {
  fill(problem, WORDS.failure, translateProblem(reason, language));
}
