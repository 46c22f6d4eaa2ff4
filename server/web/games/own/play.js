// Any host's game for a person: by a click or a tap on its picture, by its keys, or by a button.

import { messageOf } from "../../errors.js";
import { describeEnding } from "../../live/ending.js";
import { offerStart } from "../../live/start_button.js";
import { address } from "../../routes.js";
import { successiveSignals } from "../../signals.js";
import { el, fill } from "../../viewer/dom.js";
import { lastStep, momentAt } from "../../viewer/film.js";
import { keepInView } from "../../viewer/fit.js";
import { createPlaces } from "../../viewer/places.js";
import { createChoices, legalIn } from "./choices.js";
import { createScreen } from "./replay.js";
import { actionOf, outline, shapeAt } from "./shapes.js";

/** @typedef {import("../../live/live.js").Live} Live */

/** Of the keys pressed while the game moves by itself. */
const MOST_EARLY_KEYS = 3;

/** @param {import("../../live/host.js").Host} host */
function describeCompany({ opponent, seats }) {
  if (!opponent) return "You play alone";
  const others = seats === 3 ? "a house bot" : `${seats - 2} house bots`;
  return `You against ${opponent}${seats > 2 ? ` and ${others}` : ""}`;
}

/** @param {import("../../live/host.js").Host} host */
export function createGame(host) {
  const element = el("div", { class: "own-game", tabindex: -1 });
  const nextSignal = successiveSignals(host.signal);
  const startButton = offerStart(start, host.signal);
  /** @param {...import("../../viewer/dom.js").Child} content */
  const showLobby = (...content) => fill(element, el("div", { class: "panel lobby" }, content));

  async function start() {
    const signal = nextSignal();
    showLobby(el("p", { class: "loading" }, "Starting"));
    try {
      const live = await host.start();
      const table = new Table(live, signal);
      // Somebody who is out need not wait for the others to finish.
      const restart = el("button", { class: "restart", onclick: start }, "Start again");
      fill(element, table.parts, live.names.length > 2 && restart);
      element.focus({ preventScroll: true });
      keepInView(element, signal);
      const ending = await live.begin(() => table.show(), { waits: true });
      restart.remove();
      table.close(ending, startButton("Play again"));
    } catch (error) {
      if (host.signal.aborted) return;
      showLobby(
        el("p", { role: "alert" }, `No game: ${messageOf(error)}`),
        startButton("Try again"),
      );
    }
  }

  showLobby(
    el("h2", {}, describeCompany(host)),
    el("p", {}, el("a", { href: address(["docs", host.game]) }, "Read the rules")),
    startButton("Start"),
  );
  return element;
}

/** One live game's picture and controls. */
class Table {
  #live;
  #screen;
  #status = el("p", { class: "status", role: "status" });
  #choices = el("div", { class: "moves" });
  #players = el("div", { class: "players" });
  /**
   * Null unless the person is to act.
   * @type {((action: unknown) => boolean) | null}
   */
  #isLegal = null;
  /** @type {import("./shapes.js").Shape | undefined} */
  #pointedAt;
  /**
   * The actions of keys that wait for the person's turn.
   * @type {unknown[]}
   */
  #early = [];

  /**
   * @param {Live} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    this.#live = live;
    this.#screen = createScreen(live.run, live.names, signal, (pen) => this.#markPointed(pen));
    const keys = Object.keys(live.run.stage.game.keys);
    this.parts = [
      el("div", { class: "screens" }, this.#screen.element),
      this.#status,
      this.#choices,
      this.#players,
      keys.length > 0 && el("p", { class: "own-keys dim" }, `Keys: ${keys.join(", ")}`),
    ];
    const canvas = this.#screen.element.querySelector("canvas");
    canvas?.addEventListener("click", (event) => {
      const shape = this.#shapeUnder(canvas, event);
      if (shape) this.#play(/** @type {[unknown]} */ (actionOf(shape))[0]);
    });
    canvas?.addEventListener("pointermove", (event) => {
      this.#point(event.pointerType === "mouse" ? this.#shapeUnder(canvas, event) : undefined);
    });
    canvas?.addEventListener("pointerleave", () => this.#point(undefined));
    addEventListener("keydown", (event) => this.#press(event), { signal: live.signal });
    this.#listPlayers();
    this.show();
  }

  /** @returns {import("./shapes.js").Scene} */
  get #scene() {
    return this.#live.run.scenes[lastStep(this.#live.run)];
  }

  get #controls() {
    const found = this.#choices.querySelectorAll("input, select, button");
    return /** @type {HTMLElement[]} */ ([...found]);
  }

  show() {
    const { turn, rejected } = this.#scene;
    const { seat, names } = this.#live;
    const isMine = turn.includes(seat);
    const focused = this.#controls.findIndex((control) => control.matches(":focus"));
    this.#isLegal = isMine ? legalIn(this.#scene) : null;
    this.#point(undefined);
    const others = turn.length > 1 ? `${turn.length} others are` : `${names[turn[0]]} is`;
    const who = isMine ? "Your move." : turn.length > 0 && `${others} to move.`;
    fill(this.#status, rejected && `Your last move was lost: ${rejected}. `, who);
    // The last controls stay, out of use, so that the page does not jump.
    if (isMine)
      fill(
        this.#choices,
        createChoices(this.#scene, (action) => this.#play(action)),
      );
    this.#choices.classList.toggle("idle", !isMine);
    if (isMine && focused >= 0) (this.#controls[focused] ?? this.#controls[0]).focus();
    if (turn.length > 0 && !isMine) this.#early = [];
    this.#playEarly();
  }

  /**
   * @param {import("../../live/live.js").Ending} ending
   * @param {HTMLElement} again
   */
  close(ending, again) {
    this.#isLegal = null;
    this.#point(undefined);
    fill(this.#status, el("strong", {}, describeEnding(ending, this.#live)));
    fill(this.#choices, again).classList.remove("idle");
    if (ending.error === null) this.#listPlayers(ending);
  }

  /** @param {{places: number[], scores: number[]}} [result] */
  #listPlayers(result) {
    const { bots, seat: mine } = this.#live;
    if (bots.length <= 2) return;
    const list = createPlaces({ ...result, bots }, { isMarked: (_, seat) => seat === mine });
    fill(this.#players, list);
  }

  /** @param {import("./shapes.js").Shape | undefined} shape */
  #point(shape) {
    this.#pointedAt = shape;
    this.#screen.element.style.cursor = shape ? "pointer" : "";
    this.#screen.show(momentAt(this.#live.run, Infinity));
  }

  /** @param {CanvasRenderingContext2D} pen */
  #markPointed(pen) {
    const path = this.#pointedAt && outline(this.#pointedAt);
    pen.fillStyle = "#ffffff28";
    if (path) pen.fill(path);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {MouseEvent} event
   */
  #shapeUnder(canvas, { clientX, clientY }) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const unit = this.#live.run.stage.game.size[0] / width;
    const shape = shapeAt(
      this.#scene.shapes ?? [],
      (clientX - left) * unit,
      (clientY - top) * unit,
    );
    const action = shape && actionOf(shape);
    return action && this.#isLegal?.(action[0]) ? shape : undefined;
  }

  /**
   * A key goes by its name in any case, with "space" for " " and "up" for "ArrowUp".
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const isTyping =
      event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    /** @param {string} key */
    const plain = (key) =>
      key
        .toLowerCase()
        .replace(/^arrow/, "")
        .replace(/^ $/, "space");
    const keys = Object.entries(this.#live.run.stage.game.keys);
    const found = keys.find(([name]) => plain(name) === plain(event.key));
    if (!found) return;
    event.preventDefault();
    const { turn } = this.#scene;
    const isOthersTurn = turn.length > 0 && !turn.includes(this.#live.seat);
    const mayWait = !event.repeat && !isOthersTurn && this.#early.length < MOST_EARLY_KEYS;
    if (this.#isLegal || mayWait) this.#early.push(found[1]);
    this.#playEarly();
  }

  #playEarly() {
    while (this.#isLegal && this.#early.length > 0) {
      const action = this.#early.shift();
      if (this.#isLegal(action)) this.#play(action);
    }
  }

  /** @param {unknown} action */
  async #play(action) {
    if (!this.#isLegal) return;
    this.#isLegal = null;
    try {
      await this.#live.move([action]);
    } catch (error) {
      this.#early = [];
      this.show();
      fill(this.#status, `Your move was not taken: ${messageOf(error)}`);
    }
  }
}
