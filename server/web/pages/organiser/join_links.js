// Join links. They are made from this page's address, which is known to reach the server.

import { act } from "../../api.js";
import { saveFile } from "../../downloads.js";
import { address } from "../../routes.js";
import { el } from "../../viewer/dom.js";
import { copyField } from "../author/asking.js";

const SITE = new URL(".", location.href).href;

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
    copyField("Link", "link", SITE + address(["join", code])),
    copyField("Code", "code", code),
    localWarning(),
  ];
}

/** Saves everybody as CSV, with the roster's columns. Who has joined has no code or link. */
export async function saveJoinLinks() {
  const { text } = await act("accounts", { format: "csv", site: SITE });
  if (!text.trim().includes("\n")) {
    throw new Error("There are no join links until you add some people.");
  }
  saveFile("join-links.csv", text);
}
