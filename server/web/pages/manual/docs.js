// The manual, drawn from the same Markdown files as are in docs/.

import { look } from "../../api.js";
import { received } from "../../errors.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { blocksOf } from "./markdown.js";

/**
 * Each reader's pages, as their titles by their names.
 * @param {import("../../routes.js").Game[]} games
 */
function contents(games) {
  return {
    "For authors": {
      tutorial: "Tutorial",
      site: "Using the site",
      bots: "Writing a bot",
      ...Object.fromEntries(games.map(({ name, title }) => [name, title])),
      workbench: "The workbench",
      scripts: "Challenges and scripts",
      sandbox: "The sandbox",
      ranking: "Ranking",
      replays: "Replays",
      protocol: "Protocol and API",
    },
    "For organisers": {
      installing: "Installing",
      contest: "Running a contest",
      course: "A course",
      hackathon: "A hackathon",
      "own-games": "Your own game",
      "many-seats": "Many seats, and samples",
      people: "People",
      rounds: "Rounds and the room",
      seasons: "Seasons and knock-outs",
      marks: "Marks and copying",
      "no-server": "With no server",
      "heavy-bots": "Heavy bots",
      "many-machines": "Many machines",
      configuration: "Configuration",
    },
    "For maintainers": {
      architecture: "Architecture",
      "adding-a-game": "Adding a game",
      "game-pages": "A game's pages",
      performance: "Performance",
    },
  };
}

/**
 * A link to a file of the source tree has no address, since the server has only the manual.
 * @param {string} page the one that the link is on
 * @param {string} target
 */
function resolve(page, target) {
  if (/^https?:\/\//.test(target)) return target;
  const found = /^(?:([\w-]+)\.md)?(?:#(.+))?$/.exec(decodeURI(target));
  return found && address(["docs", found[1] ?? page], { section: found[2] });
}

/**
 * @param {string} page
 * @param {AbortSignal} signal
 */
async function read(page, signal) {
  const response = await received(
    fetch(`docs/${encodeURIComponent(page)}.html`, { signal }),
    signal,
  );
  if (response.status === 404) throw new Error(`The manual has no page called ${page}.`);
  if (!response.ok) throw new Error(`The server could not send the manual (${response.status}).`);
  return received(response.text(), signal);
}

/**
 * The page of a season of a built-in game: that game's, with how to begin under its heading.
 * @param {import("../../routes.js").Game} game
 * @param {AbortSignal} signal
 */
async function readSeason({ name, pages, title }, signal) {
  const [html, { flags }] = await Promise.all([
    read(pages, signal),
    look("game", { game: name }, signal),
  ]);
  const commands = [
    `koth new ${pages} MyBot.lua`,
    `koth match ${pages} MyBot.lua Starter${flags}`,
    `koth submit ${name} MyBot.lua`,
  ];
  return blocksOf(html, (target) => resolve(name, target)).toSpliced(
    1,
    0,
    el("p", {}, `${title} is a season of this game. To play it by its rules at home, and enter:`),
    el("pre", { tabindex: 0 }, el("code", {}, `${commands.join("\n")}\n`)),
  );
}

/**
 * The page of a host's own game: its own words, and then how to begin.
 * @param {import("../../routes.js").Game} game
 * @param {AbortSignal} signal
 */
async function readOwnGame({ name, title, summary, rules }, signal) {
  const { html, flags } = await look("game", { game: name }, signal);
  const blocks = blocksOf(html, (target) => resolve(name, target));
  const commands = [
    `koth game get ${name}`,
    `koth new ${name}.lua MyBot.lua`,
    `koth match ${name}.lua MyBot.lua Starter${flags}`,
    `koth submit ${name} MyBot.lua`,
  ];
  const options = Object.entries(rules).map(([rule, value]) => `${rule} is ${value}`);
  const more = el(
    "a",
    { href: address(["docs", "own-games"], { section: "bots" }) },
    "what a bot is given",
  );
  return [
    ...(blocks[0]?.tagName === "H1" ? [] : [el("h1", {}, title), el("p", {}, summary)]),
    ...blocks,
    ...(options.length > 0 ? [el("p", {}, `In this contest, ${options.join(", ")}.`)] : []),
    el("h2", { "data-anchor": "at-home" }, "At home"),
    el("p", {}, "This is the organiser's own game. The manual says ", more, "."),
    el("pre", { tabindex: 0 }, el("code", {}, `${commands.join("\n")}\n`)),
  ];
}

/**
 * @param {string} page
 * @param {HTMLElement[]} blocks
 */
function sectionList(page, blocks) {
  const headings = blocks.filter(({ tagName }) => tagName === "H2");
  const items = headings.map(({ dataset, textContent }) => {
    const href = address(["docs", page], { section: dataset.anchor });
    return el("li", {}, el("a", { href }, textContent));
  });
  return el("ul", {}, items);
}

/**
 * The button's label comes from the style, so that selecting the page's text leaves it out.
 * @param {HTMLElement} block
 */
function withCopyButton(block) {
  if (block.tagName !== "PRE") return block;
  function onclick() {
    // Without the last line's end, which would run a command as it is pasted.
    const text = /** @type {Text} */ (block.firstChild?.firstChild);
    getSelection()?.setBaseAndExtent(text, 0, text, text.length - 1);
    // navigator.clipboard is missing on plain HTTP, which is how a classroom is often served.
    button.ariaLabel = document.execCommand("copy") ? "Copied" : "Selected";
  }
  const button = el("button", { type: "button", "aria-label": "Copy", onclick });
  return el("div", { class: "code-block" }, block, button);
}

/** @type {import("../../routes.js").Page} */
export async function render({ arcade, subject, query, signal }) {
  const page = subject || "bots";
  const games = arcade.filter(({ name, pages, closed }) => !closed || [pages, page].includes(name));
  const game = games.find(({ name, pages }) => name === page && pages !== name);
  const blocks = game
    ? await (game.pages === "own" ? readOwnGame : readSeason)(game, signal)
    : blocksOf(await read(page, signal), (target) => resolve(page, target));
  signal.throwIfAborted();
  const groups = Object.entries(contents(games)).map(([reader, pages]) => {
    const items = Object.entries(pages).map(([name, title]) => {
      const link = el(
        "a",
        { href: address(["docs", name]), "aria-current": name === page && "page" },
        title,
      );
      return el("li", {}, link, name === page && sectionList(page, blocks));
    });
    return el("details", { open: page in pages }, el("summary", {}, reader), el("ul", {}, items));
  });
  const section = blocks.find(({ dataset }) => dataset.anchor === query.get("section"));
  if (section) {
    section.tabIndex = -1;
    // By the next frame the page is in the document.
    requestAnimationFrame(() => {
      section.scrollIntoView();
      section.focus();
    });
  }
  const list = el("nav", { "aria-label": "The manual" }, groups);
  const content = el(
    "div",
    { class: "manual" },
    list,
    el("article", { class: "prose" }, blocks.map(withCopyButton)),
  );
  return { title: blocks[0].textContent ?? page, content };
}
