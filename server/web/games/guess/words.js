// What Devinette says to a person, in words and in sound.

/** @typedef {"high" | "low" | "won" | "lost"} Outcome */

export const WORDS = {
  heading: "Devinette : Trouvez le nombre (1-100)",
  allowance: "Vous avez 10 tentatives.",
  field: "Votre nombre",
  submit: "Soumettre",
  refusal: "Entrez un nombre entier de 1 à 100.",
  failure: "Un problème est survenu. ",
  again: "Nouvelle partie",
  sound: "Son",
  past: "Vos tentatives",
  hints: { high: "trop haut", low: "trop bas", right: "trouvé", none: "" },
  count: (/** @type {number} */ used) => `Tentatives : ${used}`,
};

/**
 * A miss's two notes move towards the secret.
 * @type {Record<Outcome, import("../../live/sound.js").Note[]>}
 */
export const TUNES = {
  high: [
    [587, 0.09],
    [440, 0.18],
  ],
  low: [
    [330, 0.09],
    [440, 0.18],
  ],
  won: [
    [523, 0.11],
    [659, 0.11],
    [784, 0.11],
    [1047, 0.5],
  ],
  lost: [
    [311, 0.22],
    [294, 0.22],
    [233, 0.6],
  ],
};

/**
 * @param {import("./round.js").Stage} stage
 * @param {import("./round.js").Scene} scene after an attempt
 * @returns {{outcome: Outcome, lines: string[]}}
 */
export function describeScene({ attempts }, { guesses, hint, secret }) {
  const used = guesses.length;
  if (hint === "right") {
    return {
      outcome: "won",
      lines: [`Bravo ! Vous avez trouvé le nombre en ${used} tentative${used > 1 ? "s" : ""} !`],
    };
  }
  if (used === attempts) {
    return {
      outcome: "lost",
      lines: [`Désolé ! Le nombre secret était ${secret}. Essayez encore !`],
    };
  }
  const left = `Tentatives restantes : ${attempts - used}`;
  return hint === "high"
    ? { outcome: "high", lines: ["Trop haut !", left] }
    : { outcome: "low", lines: ["Trop bas !", left] };
}
