// Stands in for ../downloads.js in an archive: its links lead to what the folder has.

import { el } from "../viewer/dom.js";
import { findMatch, read } from "./files.js";

/** @param {string} id */
async function cutOutReplay(id) {
  const { replay } = await findMatch(id);
  if (!replay) throw new Error("It has no replay.");
  const pack = await (await read(replay.file)).blob();
  return pack.slice(replay.offset, replay.offset + replay.size, "application/octet-stream");
}

/**
 * @param {string} label
 * @param {{href: string, download: string, class?: string}} attributes with the API's address
 */
export function downloadLink(label, { href, ...attributes }) {
  const query = new URLSearchParams(href.split("?")[1]);
  const match = query.get("match");
  const link = el("a", attributes, label);
  if (match) {
    cutOutReplay(match).then(
      (replay) => link.setAttribute("href", URL.createObjectURL(replay)),
      (error) => link.append(` (${error.message})`),
    );
  } else {
    link.href = `koth/leaderboard.${query.get("format") === "csv" ? "csv" : "txt"}`;
  }
  return link;
}
