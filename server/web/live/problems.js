// Why a game has stopped or cannot start, in the game's own language.

/** @typedef {"en" | "fr"} Language */

/**
 * For each thing that the server or the site says in English.
 * @type {[english: RegExp, french: string][]}
 */
const FRENCH = [
  [/live games/, "Toutes les places sont prises. Réessayez dans un instant."],
  [/answering/, "Le serveur ne répond plus."],
  [/connection was lost/, "La connexion a été perdue."],
  [/out of view/, "La page n’était plus affichée."],
  [/for too long/, "La partie est restée trop longtemps en attente."],
  [/server is stopping/, "Le serveur s’arrête."],
];

/**
 * @param {string} problem in English
 * @param {Language} language
 */
export function translateProblem(problem, language) {
  if (language === "en") return problem;
  const known = FRENCH.find(([english]) => english.test(problem));
  return known?.[1] ?? "La partie ne peut pas être jouée.";
}
