// Draws a bracket, for its page and for the big screen. It stretches to whatever size it is given.

import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { DECIDERS, stageOf } from "./ties.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {import("./layout.js").Box} Box */

/**
 * @typedef {object} Manner
 * @property {{game: string, tournament: number | null}} knockout
 * @property {number} [next] the tie that is revealed next
 * @property {number} [moved] the tie whose winners are seen to move on
 */

/**
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, number>} values
 */
function measured(element, values) {
  for (const [name, value] of Object.entries(values))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * The top left corner of one bot's place in a tie.
 * @param {Box} box
 * @param {number} place
 */
function cornerOf({ x, y, rows }, place) {
  return { x: x + Math.floor(place / rows), y: y + (place % rows) };
}

/**
 * @param {Box} box
 * @param {number} place
 * @param {Box} [source] from which its bot is seen to come
 */
function drawPlace(box, place, source) {
  const { bots, seeds, wins, winner, through } = box.tie;
  const name = bots[place];
  if (name === null)
    return el("span", { class: "entrant" }, el("span", { class: "unseen" }, "To come"));
  const goesOn = name === winner || through.includes(name);
  const kinds = ["entrant", winner !== null && (goesOn ? "through" : "out"), source && "arriving"];
  const element = el(
    "span",
    { class: kinds.filter(Boolean).join(" "), title: name },
    el("small", {}, el("span", { class: "unseen" }, "Seed "), seeds[place]),
    el("bdi", {}, name),
    wins && el("b", {}, wins[place]),
    goesOn && el("span", { class: "unseen" }, "(won)"),
  );
  if (!source) return element;
  const [from, to] = [cornerOf(source, source.tie.bots.indexOf(name)), cornerOf(box, place)];
  return measured(element, { dx: from.x - to.x, dy: from.y - to.y });
}

/**
 * @param {Box} box
 * @param {Box | undefined} moved
 * @param {Manner} manner
 */
function drawTie(box, moved, { knockout: { game, tournament }, next }) {
  const { tie, from, winner, decided_by } = box.tie;
  const href = winner !== null && address([game, "matches"], { tournament, tie });
  const decider = DECIDERS.get(decided_by ?? "");
  const kinds = ["tie", tie === next && "next", box === moved && "moved"];
  const element = el(
    href ? "a" : "div",
    { class: kinds.filter(Boolean).join(" "), href, "data-tie": tie },
    from.map((source, place) =>
      drawPlace(box, place, source === moved?.tie.tie ? moved : undefined),
    ),
    decider && el("em", {}, decider),
  );
  return measured(element, { x: box.x, y: box.y, across: box.columns, down: box.rows });
}

/**
 * From each tie to the places that it fills. They run under the ties, from middle to middle.
 * @param {import("./layout.js").Layout} layout
 */
function drawLines({ boxes, columns, rows }) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  picture.setAttribute("preserveAspectRatio", "none");
  picture.ariaHidden = "true";
  for (const box of boxes) {
    box.tie.from.forEach((number, place) => {
      const source = boxes.find(({ tie }) => tie.tie === number);
      if (!source) return;
      const [start, end] = [source, box].map(({ x, columns }) => x + columns / 2);
      const bend = start + (source.side * source.columns) / 2;
      const [from, to] = [source.y + source.rows / 2, cornerOf(box, place).y + 0.5];
      const line = picture.appendChild(document.createElementNS(SVG, "path"));
      line.setAttribute("d", `M${start} ${from}H${bend}V${to}H${end}`);
      line.classList.toggle("taken", source.tie.winner !== null);
    });
  }
  return picture;
}

/**
 * @param {import("./layout.js").Layout} layout
 * @param {Manner} manner
 */
export function drawBracket(layout, manner) {
  const { boxes, columns, rows } = layout;
  const moved = boxes.find(({ tie }) => tie.tie === manner.moved);
  const parts = boxes.flatMap((box) => [
    box === boxes.find(({ x }) => x === box.x) &&
      measured(el("h3", {}, stageOf(box.tie)), { x: box.x, across: box.columns }),
    drawTie(box, moved, manner),
  ]);
  return measured(el("div", { class: "bracket" }, drawLines(layout), parts), { columns, rows });
}
