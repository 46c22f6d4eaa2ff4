// What Écho Labyrinthe says to a person, in words and in sound.

import { el } from "../../viewer/dom.js";
import { LEVELS, levelsFinished } from "./levels.js";

/** @typedef {import("./screen.js").Scene} Scene */

/** @type {Record<"ping" | "level" | "victory" | "defeat", import("../../live/sound.js").Note[]>} */
export const TUNES = {
  ping: [[1320, 0.6, 220]],
  level: [
    [523, 0.12],
    [784, 0.35],
  ],
  victory: [523, 659, 784, 1047].map((hertz, index) => [hertz, index < 3 ? 0.16 : 0.7]),
  defeat: [[240, 0.9, 55]],
};

/** @type {Partial<Record<Scene["ending"], string>>} */
const CAUSES = {
  trap: "Un piège était sur ton chemin",
  enemy: "Un ennemi t’a touché",
  time: "Le temps est écoulé",
};

/** @type {(text: string, kind?: string) => HTMLElement} */
const line = (text, kind) => el("p", { class: kind }, text);
/** @type {(text: string) => HTMLElement} */
const heading = (text) => el("h2", {}, text);
/** @type {(verb: string) => HTMLElement} */
const touchPrompt = (verb) => line(`ou touchez l’écran pour ${verb}`, "for-touch small");

/** Keys go by their place, so a French keyboard's ZQSD are another's WASD. */
export function bottomLine() {
  return [
    el("span", { class: "for-keys" }, "ESPACE = onde | ZQSD/flèches = bouger (QWERTY : WASD)"),
    el("span", { class: "for-touch" }, "Toucher = onde | Glisser = bouger"),
  ];
}

export function titleScreen() {
  return [
    heading("ÉCHO LABYRINTHE"),
    el("div", {}, line("Une créature aveugle explore"), " ", line("un labyrinthe par l’écho")),
    line("Appuyez sur ENTRÉE pour commencer", "prompt"),
    touchPrompt("commencer"),
    el(
      "div",
      { class: "instructions small" },
      el("h3", {}, "CONTRÔLES"),
      line("ZQSD, WASD, flèches ou glisser : bouger"),
      line("ESPACE ou toucher : émettre une onde"),
      line("L’onde révèle murs, pièges, ennemis et sortie"),
      line("Chaque onde coûte de l’énergie et 55 points"),
    ),
    line("3 niveaux • Plus économe = meilleur score", "small"),
  ];
}

export function pauseScreen() {
  return [
    heading("PAUSE"),
    line("Appuyez sur ÉCHAP pour reprendre", "prompt"),
    touchPrompt("reprendre"),
  ];
}

/** @param {import("./screen.js").Moment} last */
export function endScreen(last) {
  const { ending, score } = last.scene;
  const verb = ending === "victory" ? "rejouer" : "recommencer";
  return [
    heading(ending === "victory" ? "VICTOIRE !" : "GAME OVER"),
    line(`Score : ${score}`, "score"),
    line(CAUSES[ending] ?? "Tu as terminé les 3 niveaux"),
    el(
      "div",
      { class: "instructions" },
      line(`Niveaux terminés : ${levelsFinished(last)} sur ${LEVELS}`),
      line("Les niveaux comptent d’abord.", "small"),
      line("Le score ne départage que les victoires.", "small"),
    ),
    line(`Appuyez sur R pour ${verb}`, "prompt"),
    touchPrompt(verb),
  ];
}

/** @param {string} reason */
export function failureScreen(reason) {
  return [
    line("Un problème est survenu :"),
    line(reason),
    line("Appuyez sur R pour recommencer", "prompt"),
    touchPrompt("recommencer"),
  ];
}
