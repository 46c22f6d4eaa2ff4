// Keeps an open page up to date with renames, disqualifications, recounts and erasures.

import { IS_ARCHIVE, look } from "../../api.js";
import { amendAddress } from "../../navigation.js";
import { address, hereWith, isSameName } from "../../routes.js";
import { fetchBoard } from "./board.js";
import { poll } from "./progress.js";

/** @typedef {import("../../routes.js").Visit} Visit */
/** @typedef {{id: number, name: string, owner: string, status: string}} Listed */

/**
 * @param {Visit} visit
 * @param {string} from
 * @param {string} to
 */
function renameInAddress({ game, subject }, from, to) {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  for (const key of ["bot", "opponent"]) {
    if (isSameName(query.get(key) ?? "", from)) amendAddress(hereWith({ [key]: to }));
  }
  if (isSameName(subject, from)) amendAddress(address([game.name, "bot", to]));
}

/**
 * Draws the page again when one of these bots has another name, owner or status.
 * @param {Visit} visit
 * @param {string[]} names
 */
export async function followBots(visit, names) {
  if (IS_ARCHIVE) return;
  /** @returns {Promise<Listed[]>} */
  const list = async () => (await look("bots", { game: visit.game.name }, visit.signal)).bots;
  const shown = new Set(names);
  const first = (await list()).filter(({ name }) => shown.has(name));
  poll(async () => {
    const latest = new Map((await list()).map((bot) => [bot.id, bot]));
    let hasChanged = false;
    for (const was of first) {
      const { name, owner, status } = latest.get(was.id) ?? was;
      if (name !== was.name) renameInAddress(visit, was.name, name);
      hasChanged ||= name !== was.name || owner !== was.owner || status !== was.status;
    }
    if (hasChanged) visit.redraw();
    return false;
  }, visit.signal);
}

/**
 * The same for a page that is made from a board. It also follows a recount, and the next board.
 * @param {Visit} visit
 * @param {import("./board.js").Board} board
 * @param {{names?: string[], isPinned?: boolean}} [more] bots that are not on the board, and whether
 *   the page keeps to this tournament whatever its address
 */
export function followBoard(visit, board, { names = [], isPinned = false } = {}) {
  if (IS_ARCHIVE) return;
  const pinned = isPinned && board.tournament ? { tournament: board.tournament } : {};
  poll(async () => {
    const latest = await fetchBoard(visit, pinned);
    const keys = /** @type {const} */ (["tournament", "recounted_at", "round", "superseded"]);
    const isRecounted = latest.standings.length !== board.standings.length;
    if (isRecounted || keys.some((key) => latest[key] !== board[key])) visit.redraw();
    return false;
  }, visit.signal);
  return followBots(visit, [...names, ...board.standings.map(({ name }) => name)]);
}
