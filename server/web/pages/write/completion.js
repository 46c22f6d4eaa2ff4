// What the editor offers to complete, given the text before the caret.

/** @typedef {import("./annotations.js").Vocabulary} Vocabulary */
/** @typedef {import("./annotations.js").Word} Word */

/** @param {string} words */
const split = (words) => words.split(" ").map((text) => ({ text }));

/** @type {Map<string, Word[]>} */
const LIBRARIES = new Map([
  [
    "math",
    split(
      "abs acos asin atan ceil cos deg exp floor fmod huge log max min modf pi rad random sin sqrt tan",
    ),
  ],
  ["string", split("byte char find format gmatch gsub len lower match rep reverse sub upper")],
  ["table", split("concat insert move pack remove sort unpack")],
]);

/** A helper is offered unasked only after this many letters. */
const LEAST_LETTERS = 3;

/**
 * @param {Vocabulary} vocabulary
 * @param {string} before the line, up to the string's opening quote
 * @returns {Word[]}
 */
function inString({ info, strings }, before) {
  if (/\w\[\s*$/.test(before)) return info;
  if (!/\[[^\]]*\.\.\s*$/.test(before)) return strings;
  // As in gameInfo[me .. "_x"].
  return info.flatMap(({ text, detail }) => {
    const ending = /_.*/.exec(text)?.[0];
    return ending ? [{ text: ending, detail }] : [];
  });
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string} before the line, up to the word that is being typed
 * @returns {Word[] | null} null unless that word follows a dot or a colon
 */
function asMember({ info, fields, methods }, before) {
  const [, owner, mark] = /([a-z_]\w*|[)\]])([.:])$/i.exec(before) ?? [];
  if (!mark) return null;
  if (mark === ":") return methods;
  return LIBRARIES.get(owner) ?? (owner === "gameInfo" ? info : fields);
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string} line up to the caret
 * @param {number | null} stringStart where the text of the string that holds the caret starts
 * @param {string | null} source whose own words are offered too, if the author has asked
 * @returns {{typed: string, words: Word[]}}
 */
export function complete(vocabulary, line, stringStart, source) {
  const typed = stringStart === null ? (/\w*$/.exec(line)?.[0] ?? "") : line.slice(stringStart);
  const before = line.slice(0, line.length - typed.length);
  const mayBeHelper = source !== null || typed.length >= LEAST_LETTERS;
  const known =
    stringStart === null
      ? (asMember(vocabulary, before) ?? (mayBeHelper ? vocabulary.helpers : []))
      : inString(vocabulary, before.slice(0, -1));
  const own = (source?.match(/[a-z_]\w*/gi) ?? []).filter((text) => text !== typed);
  /** @type {Map<string, Word>} */
  const words = new Map();
  for (const word of [...known, ...(stringStart === null ? own : []).map((text) => ({ text }))]) {
    const fits = word.text.toLowerCase().startsWith(typed.toLowerCase());
    if (fits && !words.has(word.text)) words.set(word.text, word);
  }
  // Once a word is whole, the list gets out of the way.
  return { typed, words: words.has(typed) && source === null ? [] : [...words.values()] };
}
