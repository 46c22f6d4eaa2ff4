// The page round a person's game: the choice of opponent, the game itself, and its replay.

import { look } from "../../api.js";
import { loadCardModule, loadPlayModule, loadReplayModule } from "../../game_modules.js";
import { createHost } from "../../live/host.js";
import { address, isInContest, isSameName } from "../../routes.js";
import { successiveSignals } from "../../signals.js";
import { el, fill } from "../../viewer/dom.js";
import { fullScreenButton, keepInView } from "../../viewer/fit.js";
import { createViewer } from "../../viewer/viewer.js";
import { seatsChoice } from "../standings/fields.js";
import { createResults } from "./results.js";

/** @type {import("../../routes.js").Page} */
export async function render(visit) {
  const { game, signal } = visit;
  const hasOpponent = game.most_seats > 1;
  const [playModule, replayModule, card, opponents] = await Promise.all([
    loadPlayModule(game.pages),
    loadReplayModule(game.pages, signal),
    loadCardModule(game.pages),
    hasOpponent ? findOpponents(visit) : [],
  ]);
  signal.throwIfAborted();
  const title = `Play ${game.title}`;
  const heading = el("h1", {}, title);
  if (hasOpponent && opponents.length === 0) {
    const link = el("a", { href: address([game.name, "write"]) }, "Write the first");
    const invitation = game.closed ? ["."] : [" yet. ", link, "."];
    const empty = el("p", { class: "empty" }, "There is no bot to play against", invitation);
    return { title, content: el("div", {}, heading, empty) };
  }

  const choices = hasOpponent ? createChoices(opponents, playModule, visit) : null;
  const slot = createSlot(signal);
  const results = createResults(game.name, card, showFilm, signal);
  const { language = "en" } = playModule;
  const page = { language, frame: slot.element, best: results.best, onStart: results.follow };

  function showGame() {
    const request = { game: game.name, seat: 0, seats: 1, ...choices?.read() };
    slot.show((shown) => {
      const element = playModule.createGame(createHost(request, page, shown));
      element.lang ||= language;
      return element;
    });
  }

  /**
   * @param {import("../../viewer/film.js").Film} film
   * @param {number} mine the person's seat
   */
  function showFilm(film, mine) {
    const back = el("button", { class: "primary back", onclick: showGame }, "Back to the game");
    const heading = el("div", { class: "billing" }, back);
    /** @type {import("../../viewer/places.js").Manner} */
    const places = { isMarked: (_, seat) => seat === mine };
    slot.show((shown) => createViewer(film, replayModule, { signal: shown, heading, places }));
    slot.element.focus({ preventScroll: true });
  }

  showGame();
  // On a phone that is on its side, the header would push the start button out of the window.
  keepInView(slot.element, signal);
  choices?.element.addEventListener("change", showGame);
  const enlarge = fullScreenButton(() => slot.element);
  const billing = el("div", { class: "billing" }, heading, choices?.element, enlarge);
  const parts = [billing, choices?.notice, slot.element, results.element];
  return { title, content: el("div", { class: "live" }, parts) };
}

/**
 * An element that shows one thing at a time. Each gets a signal for when it is taken away. In full
 * screen it also has the way out, since a phone has no Escape key.
 * @param {AbortSignal} signal
 */
function createSlot(signal) {
  const element = el("div", { class: "slot", tabindex: -1 });
  const onclick = () => document.exitFullscreen();
  const exit = el("button", { class: "exit", "aria-label": "Leave full screen", onclick }, "✕");
  const nextSignal = successiveSignals(signal);
  /** @param {(shown: AbortSignal) => Node | Node[]} create */
  const show = (create) => fill(element, create(nextSignal()), exit);
  return { element, show };
}

/**
 * The entered bots, and then the house bots that are not among them.
 * @param {import("../../routes.js").Visit} visit
 */
async function findOpponents(visit) {
  const { game, signal } = visit;
  if (!isInContest(visit)) return game.house_bots;
  /** @type {{bots: {name: string, status: string}[]}} */
  const { bots } = await look("bots", { game: game.name }, signal);
  const entered = bots.filter(({ status }) => status === "active").map(({ name }) => name);
  const others = game.house_bots.filter((name) => !entered.some((each) => isSameName(each, name)));
  return [...entered, ...others];
}

/**
 * @param {string[]} opponents
 * @param {import("../../live/host.js").PlayModule} playModule
 * @param {import("../../routes.js").Visit} visit whose query may name the opponent to start with
 */
function createChoices(opponents, { seats: seatNames, firstOpponent }, { game, query }) {
  const asked = query.get("opponent");
  /** @param {string | null} [wanted] */
  const find = (wanted) => opponents.find((name) => isSameName(name, wanted ?? ""));
  const opponent = menu(opponents, "opponent");
  const seat = menu([], "seat");
  const seats = seatsChoice(game);
  function offerSeats() {
    const length = Number(seats.value);
    const chosen = seat.selectedIndex;
    const names = seatNames ?? Array.from({ length }, (_, index) => `Seat ${index + 1}`);
    fill(
      seat,
      names.map((name, index) => el("option", { selected: index === chosen }, name)),
    );
    opponent.disabled = length === 1;
  }
  seats.addEventListener("change", offerSeats);
  offerSeats();
  opponent.value = find(asked) ?? find(firstOpponent) ?? opponents[0];
  const notice = el(
    "p",
    { class: "panel absent", role: "alert" },
    el("bdi", {}, asked),
    " is not in play, so you cannot play against it. Choose another opponent.",
  );
  opponent.addEventListener("change", () => notice.remove());
  const labels = [
    el("label", {}, "Against ", opponent),
    seats.length > 1 && el("label", {}, "Seats ", seats),
    el("label", {}, "As ", seat),
  ];
  return {
    element: el("p", { class: "choices" }, labels),
    notice: asked && !find(asked) ? notice : null,
    read: () => ({
      opponent: opponent.disabled ? undefined : opponent.value,
      seat: seat.selectedIndex,
      seats: Number(seats.value),
    }),
  };
}

/**
 * @param {string[]} choices
 * @param {string} name
 */
function menu(choices, name) {
  return el("select", { name }, ...choices.map((choice) => el("option", {}, choice)));
}
