// Join links. They are made from this page's address, which is known to reach the server.

import { look } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { copyField } from "../author/asking.js";

/** @param {string} code */
function joinLink(code) {
  return `${location.origin}${location.pathname}${address(["join", code])}`;
}

/** Says so if the links would be of no use to anybody else. */
export function localWarning() {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const text =
    `Links made here lead to ${location.host}, which only this computer can reach. ` +
    "Open this page at the address that others use, or give them their codes.";
  return isLocal && el("p", { class: "board-note" }, text);
}

/** @param {string} code */
export function joinLinkFields(code) {
  return [
    el("p", {}, "Send them the link, or the code to sign in with. It works once."),
    copyField("Link", "link", joinLink(code)),
    copyField("Code", "code", code),
    localWarning(),
  ];
}

/**
 * A cell that a spreadsheet would run as a formula has an apostrophe put before it.
 * @param {string} text
 */
function cell(text) {
  const safe = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Saves everybody as CSV, with the roster's columns. Who has joined has no code or link. */
export async function saveJoinLinks() {
  /** @type {{accounts: import("./people.js").Account[]}} */
  const { accounts } = await look("accounts");
  const people = accounts.flatMap(({ name: team, members }) =>
    members.map((member) => ({ ...member, team, cells: new Map(Object.entries(member.details)) })),
  );
  if (people.length === 0) throw new Error("There are no join links until you add some people.");
  const columns = [...new Set(people.flatMap(({ cells }) => [...cells.keys()]))];
  const rows = people.map(({ name, team, cells, code }) => [
    name,
    team,
    ...columns.map((column) => cells.get(column) ?? ""),
    code ?? "",
    code ? joinLink(code) : "",
  ]);
  const lines = [["name", "account", ...columns, "code", "link"], ...rows].map(
    (texts) => `${texts.map(cell).join(",")}\r\n`,
  );
  saveFile("join-links.csv", `\ufeff${lines.join("")}`);
}
