// Play it yourself: choosing an opponent, and one live game after another.

import { look } from "../../api.js";
import { address } from "../../routes.js";
import { el, fill } from "../../viewer/dom.js";
import { playLive } from "./live.js";
import { Pad } from "./pad.js";

/** @type {import("../../routes.js").Page} */
export async function render({ game, query, signal }) {
  const isDuel = game.seats > 1;
  /** @type {[import("../../viewer/film.js").GameModule, string[]]} */
  const [drawing, opponents] = await Promise.all([
    import(`../../games/${game.name}/replay.js`),
    isDuel ? botsInPlay(game.name, signal) : [],
  ]);
  const title = `Play ${game.title}`;
  const heading = el("h1", {}, title);
  if (isDuel && opponents.length === 0) {
    const link = el("a", { href: address([game.name, "write"]) }, "Write the first");
    const empty = el("p", { class: "empty" }, "There is no bot to play against yet. ", link, ".");
    return { title, content: el("div", {}, heading, empty) };
  }

  const asked = query.get("opponent")?.toLowerCase();
  const opponent = menu(opponents, "opponent");
  const seat = menu(drawing.seats, "seat");
  opponent.value = opponents.find((name) => name.toLowerCase() === asked) ?? opponents[0];
  const pad = new Pad(drawing.controls, signal);
  const stage = el("div", { class: "screens" });
  const status = el("p", { class: "unseen", role: "status" });
  let playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());

  /** @param {string} label */
  const startButton = (label) => el("button", { class: "primary start", onclick: start }, label);
  /** @param {...import("../../viewer/dom.js").Child} content */
  const showLobby = (...content) => fill(stage, el("div", { class: "panel lobby" }, content));

  async function start() {
    playing.abort();
    playing = new AbortController();
    const { signal } = playing;
    const request = { game: game.name, ...(isDuel && { opponent: opponent.value }) };
    showLobby(el("p", { class: "loading" }, "Starting"));
    status.textContent = "Get ready";
    try {
      const options = { drawing, pad, stage, signal };
      const { screen, result } = await playLive({ ...request, seat: seat.selectedIndex }, options);
      const again = startButton("Play again");
      status.textContent = result;
      screen.announce(el("span", {}, result), again);
      again.focus({ preventScroll: true });
    } catch (error) {
      if (signal.aborted) return;
      const message = error instanceof Error ? error.message : String(error);
      showLobby(el("p", { role: "alert" }, `No game: ${message}`), startButton("Try again"));
    }
  }

  const invite = () => {
    playing.abort();
    const against = isDuel ? `You against ${opponent.value}` : "Can you beat the bots?";
    showLobby(el("h2", {}, against), startButton("Start"));
  };
  invite();
  const choices = el(
    "p",
    { class: "choices", onchange: invite },
    el("label", {}, "Against ", opponent),
    el("label", {}, "As ", seat),
  );
  const billing = el("div", { class: "billing" }, heading, isDuel && choices);
  return { title, content: el("div", { class: "live" }, billing, stage, pad.element, status) };
}

/**
 * @param {string} game
 * @param {AbortSignal} signal
 */
async function botsInPlay(game, signal) {
  /** @type {{bots: {name: string, status: string}[]}} */
  const { bots } = await look("bots", { game }, signal);
  return bots.filter(({ status }) => status === "active").map(({ name }) => name);
}

/**
 * @param {string[]} choices
 * @param {string} name
 */
function menu(choices, name) {
  return el("select", { name }, ...choices.map((choice) => el("option", {}, choice)));
}
