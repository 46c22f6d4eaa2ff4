// One live game: the countdown, scenes coming in, and orders going out.

import { act } from "../../api.js";
import { el, fill } from "../../viewer/dom.js";
import { lastStep } from "../../viewer/film.js";
import { clamp } from "../../viewer/pen.js";
import { Screen } from "../../viewer/screen.js";

/** @typedef {{scores?: number[], forfeit?: string | null, error: string | null}} Ending */

const COUNT_MILLISECONDS = 600;

/** How much further than one step the picture may trail the game, to ride out a late scene. */
const SLACK_SECONDS = 0.03;

/**
 * Rejects if the game cannot start, or when the signal is aborted.
 * @param {{game: string, opponent?: string, seat: number}} request
 * @param {{drawing: import("../../viewer/film.js").GameModule, pad: import("./pad.js").Pad,
 *   stage: HTMLElement, signal: AbortSignal}} options
 */
export async function playLive(request, { drawing, pad, stage, signal }) {
  const { live, seat, opponent, run } = await act("play", request, { signal });
  const players = drawing.seats.map((_, index) => ({ name: index === seat ? "You" : opponent }));
  const screen = new Screen(drawing, run, players, signal);
  screen.show(0);
  fill(stage, screen.element);
  pad.element.scrollIntoView({ block: "nearest" });

  const over = new AbortController();
  const running = AbortSignal.any([signal, over.signal]);
  const pilot = drawing.createPilot(run);
  const send = createSender(live, running);
  /** @param {string} [justPressed] */
  const steer = (justPressed) => send(pilot(pad.actions, justPressed));
  pad.listener = steer;
  running.addEventListener("abort", () => {
    pad.listener = null;
  });

  for (const count of [3, 2, 1]) {
    screen.announce(el("span", { class: "count" }, count));
    await new Promise((resolve) => setTimeout(resolve, COUNT_MILLISECONDS));
    signal.throwIfAborted();
  }
  screen.announce();
  animate(screen, running);
  const ending = await listen(live, running, (scene) => {
    run.scenes.push(scene);
    steer();
  });
  over.abort();
  screen.show(lastStep(run));
  return { screen, result: describeEnding(ending, seat, opponent) };
}

/**
 * Requests that overlapped could arrive out of order, so one goes at a time, with the latest
 * orders. A tap that came and went during the wait is sent too.
 * @param {string} live
 * @param {AbortSignal} signal
 * @returns {(orders: string[] | null) => Promise<void>}
 */
function createSender(live, signal) {
  /** @type {string[]} */
  let latest = [];
  let sent = String(latest);
  let isBusy = false;
  /** @type {Set<string>} */
  const waiting = new Set();
  return async (orders) => {
    latest = orders ?? latest;
    if (isBusy) {
      for (const action of latest) waiting.add(action);
      return;
    }
    isBusy = true;
    try {
      while (!signal.aborted) {
        const taps = [...waiting].filter((action) => !sent.split(",").includes(action));
        const actions = [...new Set([...latest, ...taps])];
        waiting.clear();
        if (String(actions) === sent) break;
        sent = String(actions);
        await act("steer", { live, actions }, { signal });
      }
    } catch {
      sent = "unknown"; // so the next scene tries again; if the game is over, its stream says why
    }
    isBusy = false;
  };
}

/**
 * Opening the stream starts the game, and closing it ends the game.
 * @param {string} live
 * @param {AbortSignal} signal closes it
 * @param {(scene: unknown) => void} onScene
 * @returns {Promise<Ending>}
 */
function listen(live, signal, onScene) {
  return new Promise((resolve, reject) => {
    const stream = new EventSource(`api/v1/live/${live}`);
    stream.addEventListener("scene", ({ data }) => onScene(JSON.parse(data)));
    stream.addEventListener("end", ({ data }) => resolve(JSON.parse(data)));
    stream.addEventListener("error", () => resolve({ error: "the connection was lost" }));
    const stopIfHidden = () => document.hidden && resolve({ error: "the page was out of view" });
    document.addEventListener("visibilitychange", stopIfHidden, { signal });
    stopIfHidden();
    signal.addEventListener("abort", () => {
      stream.close();
      reject(signal.reason);
    });
  });
}

/**
 * Glides towards the newest scene at the game's own pace.
 * @param {Screen} screen
 * @param {AbortSignal} signal
 */
function animate(screen, signal) {
  const { run } = screen;
  const longestLag = 1 + SLACK_SECONDS / run.step_seconds;
  let time = 0;
  let before = performance.now();
  /** @param {number} now */
  const draw = (now) => {
    if (signal.aborted) return;
    const steps = Math.max(0, now - before) / 1000 / run.step_seconds;
    time = clamp(time + steps, lastStep(run) - longestLag, lastStep(run));
    before = now;
    screen.show(time);
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}

/**
 * @param {Ending} ending
 * @param {number} seat
 * @param {string | undefined} opponent
 */
function describeEnding({ scores = [], forfeit, error }, seat, opponent) {
  const [mine, theirs] = [scores[seat], scores[1 - seat]];
  if (error) return `Stopped: ${error}`;
  if (forfeit) return `You win! ${opponent} forfeits: ${forfeit}`;
  if (!opponent) return `Game over: you score ${mine}`;
  if (mine === theirs) return `A draw, ${mine} to ${theirs}`;
  return mine > theirs
    ? `You win, ${mine} to ${theirs}!`
    : `${opponent} wins, ${theirs} to ${mine}`;
}
