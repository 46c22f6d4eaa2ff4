// The server's public API, which is all that the site uses, and the token of whoever is signed in.

import { Refusal, received } from "./errors.js";
import { recall, remember } from "./storage.js";

/** True only in archive/api.js, which has one tournament's results and nothing else. */
export const IS_ARCHIVE = false;

const SESSION_KEY = "koth.session.v1";

/**
 * `isSaved` means that the token is known to be somewhere else too: it was typed in, or copied.
 * @typedef {{name: string, uid: string, token: string, organiser?: boolean, isSaved?: boolean}} Session
 */

/**
 * The `detail` of the window's "session" event.
 * @typedef {"signed in" | "updated" | "signed out" | "refused" | "changed in another tab"} SessionChange
 */

/**
 * Each tab keeps its own copy, so that it never acts for an account that it does not show.
 * @type {Session | null}
 */
let current = recall(SESSION_KEY);

export function session() {
  return current;
}

/**
 * @param {Session | null} next
 * @param {SessionChange} change
 */
function adopt(next, change) {
  current = next;
  dispatchEvent(new CustomEvent("session", { detail: change }));
}

/**
 * @param {Session | null} next
 * @param {SessionChange} [change]
 */
export function setSession(next, change = next ? "signed in" : "signed out") {
  remember(SESSION_KEY, next);
  adopt(next, change);
}

function followOtherTabs() {
  const kept = recall(SESSION_KEY);
  if (kept?.token === current?.token) current = kept;
  else adopt(kept, "changed in another tab");
}

// A page that Back has brought out of the browser's cache has missed its storage events.
for (const type of ["storage", "pageshow"]) addEventListener(type, followOtherTabs);

/**
 * A request that is not refused. If the session's token has been reset, it is made as a visitor.
 * @param {string} address
 * @param {RequestInit} [request]
 * @param {string} [token] in place of the session's; empty for none
 * @returns {Promise<Response>}
 */
export async function send(address, request = {}, token = undefined) {
  const bearer = token ?? current?.token;
  const headers = new Headers(bearer ? { Authorization: `Bearer ${bearer}` } : {});
  const response = await received(fetch(address, { ...request, headers }), request.signal);
  if (response.ok) return response;
  const { code, message } = await received(
    response.json().then(({ error: { code, message } }) => ({ code, message })),
    request.signal,
  );
  if (code !== "bad_token" || !bearer || token) throw new Refusal(code, message);
  followOtherTabs();
  if (bearer === current?.token) setSession(null, "refused");
  return send(address, request, "");
}

/**
 * An operation that changes nothing. A leaderboard or a film is the whole reply, not a member.
 * @param {string} op
 * @param {Record<string, string | number | boolean | null | undefined>} [parameters]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function look(op, parameters = {}, signal = undefined) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined && value !== null) query.set(name, String(value));
  }
  return received((await send(`api/v1/${op}?${query}`, { signal })).json(), signal);
}

/**
 * @param {string} op
 * @param {Record<string, unknown>} parameters
 * @param {{signal?: AbortSignal, token?: string}} [options]
 * @returns {Promise<any>}
 */
export async function act(op, parameters, { signal, token } = {}) {
  const request = { method: "POST", body: JSON.stringify(parameters), signal };
  return received((await send(`api/v1/${op}`, request, token)).json(), signal);
}
