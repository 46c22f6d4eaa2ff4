// The bots being written, as the browser keeps them: each account's drafts, and their histories.

import { session } from "../../api.js";
import { isSameName } from "../../routes.js";
import { isUnsaved, keysStartingWith, recall, remember } from "../../storage.js";

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} game
 * @property {string} name of its bot, or empty
 * @property {string} source
 * @property {number | null} version of that bot on the server, from which the source was begun
 * @property {string} [owner] the account's uid, or empty for a visitor. A kept draft has one
 * @property {number} [editedAt]
 */

/** @typedef {{source: string, at: number, label: string}} Earlier a source that a draft has had */
/** @typedef {import("../../routes.js").Game} Game */

const DRAFT_KEY = "koth.draft.v2.";
const HISTORY_KEY = "koth.history.v1.";
const LONGEST_HISTORY = 30;

/**
 * It is not kept until it is first saved.
 * @param {Game} game
 * @param {Partial<Draft>} [parts]
 * @returns {Draft}
 */
export function newDraft(game, parts = {}) {
  const id = Math.random().toString(36).slice(2);
  return { id, game: game.name, name: "", source: game.starter ?? "", version: null, ...parts };
}

/**
 * @param {string} id
 * @returns {Draft | null}
 */
export function keptDraft(id) {
  return recall(DRAFT_KEY + id);
}

/** @returns {Draft[]} everybody's */
function allDrafts() {
  return keysStartingWith(DRAFT_KEY).flatMap((key) => recall(key) ?? []);
}

/**
 * @param {string} from an owner
 * @param {string} to
 */
export function handOverDrafts(from, to) {
  for (const draft of allDrafts()) {
    if (draft.owner === from && from !== to) write({ ...draft, owner: to });
  }
}

/** What was written as a visitor goes to whoever is signed in. */
export function claimDrafts() {
  handOverDrafts("", session()?.uid ?? "");
}

/**
 * Those of whoever is signed in, the latest first.
 * @param {Game} game
 */
export function listDrafts(game) {
  const owner = session()?.uid ?? "";
  return allDrafts()
    .filter((draft) => draft.game === game.name && draft.owner === owner)
    .sort((a, b) => (b.editedAt ?? 0) - (a.editedAt ?? 0));
}

/**
 * @param {Game} game
 * @param {string} name of a bot
 */
export function findDraft(game, name) {
  return listDrafts(game).find((draft) => name !== "" && isSameName(draft.name, name));
}

/**
 * @param {string} id
 * @returns {Earlier[]} the latest first
 */
export function historyOf(id) {
  return recall(HISTORY_KEY + id) ?? [];
}

/** Makes room, from the longest history. False if every history is down to one source. */
function dropAnEarlierSource() {
  const [longest] = keysStartingWith(HISTORY_KEY)
    .map((key) => ({ key, history: recall(key) ?? [] }))
    .sort((a, b) => b.history.length - a.history.length);
  if (!longest || longest.history.length < 2) return false;
  remember(longest.key, longest.history.slice(0, -1));
  return true;
}

/**
 * Makes room for a value that storage has refused.
 * @param {string} key
 * @returns {boolean} whether it will outlast a reload
 */
function secure(key) {
  while (isUnsaved(key) && !remember(key, recall(key))) if (!dropAnEarlierSource()) return false;
  return true;
}

/** @param {Draft} draft */
function write(draft) {
  return remember(DRAFT_KEY + draft.id, draft) || secure(DRAFT_KEY + draft.id);
}

/**
 * @param {Draft} draft whose source is added, unless it is blank. Each source is there once
 * @param {string} label
 */
export function addToHistory({ id, source }, label) {
  if (source.trim() === "") return;
  const others = historyOf(id).filter((earlier) => earlier.source !== source);
  const history = [{ source, at: Date.now(), label }, ...others].slice(0, LONGEST_HISTORY);
  remember(HISTORY_KEY + id, history);
}

/**
 * If another tab has changed the source since `seen`, and this changes it too, the other tab's
 * goes into the history.
 * @param {Draft} seen
 * @param {Partial<Draft>} changes
 * @returns {{draft: Draft, isSafe: boolean}} `isSafe` is whether it and its history will outlast a reload
 */
export function saveDraft(seen, changes) {
  const kept = keptDraft(seen.id) ?? { ...seen, owner: session()?.uid ?? "" };
  if ("source" in changes && kept.source !== seen.source) addToHistory(kept, "From another tab");
  const draft = { ...kept, ...changes, editedAt: Date.now() };
  return { draft, isSafe: write(draft) && secure(HISTORY_KEY + draft.id) };
}

/** @param {Draft} draft */
export function deleteDraft({ id }) {
  remember(DRAFT_KEY + id, null);
  remember(HISTORY_KEY + id, null);
}
