// The server's public API, which is all that the site uses, and the token of whoever is signed in.

import { recall, remember } from "./storage.js";

/** True only in archive/api.js, which has one tournament's results and nothing else. */
export const IS_ARCHIVE = false;

const SESSION_KEY = "koth.session.v1";

/** @typedef {{name: string, token: string, organiser?: boolean}} Session */

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @returns {Session | null} */
export function session() {
  return recall(SESSION_KEY);
}

/**
 * The window then gets a "session" event.
 * @param {Session | null} signedIn
 */
export function setSession(signedIn) {
  remember(SESSION_KEY, signedIn);
  dispatchEvent(new Event("session"));
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @param {string | undefined} token
 * @returns {Promise<any>}
 */
async function send(address, request, token) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  let body;
  try {
    body = await (await fetch(`api/v1/${address}`, { ...request, headers })).json();
  } catch (error) {
    request.signal?.throwIfAborted();
    throw new Refusal("unreachable", `The server gave no answer (${error}).`);
  }
  if (body.ok !== false) return body;
  if (body.error.code === "bad_token" && token && token === session()?.token) setSession(null);
  throw new Refusal(body.error.code, body.error.message);
}

/**
 * An operation that changes nothing. A leaderboard or a film is the whole reply, not a member.
 * @param {string} op
 * @param {Record<string, string | number | boolean | null | undefined>} [parameters]
 * @param {AbortSignal} [signal]
 */
export function look(op, parameters = {}, signal = undefined) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined && value !== null) query.set(name, String(value));
  }
  return send(`${op}?${query}`, { signal }, session()?.token);
}

/**
 * @param {string} op
 * @param {Record<string, unknown>} parameters
 * @param {{signal?: AbortSignal, token?: string}} [options]
 */
export function act(op, parameters, { signal, token = session()?.token } = {}) {
  return send(op, { method: "POST", body: JSON.stringify(parameters), signal }, token);
}
