// What the site keeps in the browser. If storage is blocked or full, it is kept until a reload.

/** @typedef {"localStorage" | "sessionStorage"} Store the second is one tab's alone */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Store} [store]
 * @returns {any} null if nothing is kept, or it cannot be read
 */
export function recall(key, store = "localStorage") {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to keep nothing
 * @param {Store} [store]
 * @returns {boolean} whether it will outlast a reload
 */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/**
 * Whether its value is kept only until a reload.
 * @param {string} key
 */
export function isUnsaved(key) {
  return unsaved.has(key);
}

/** @param {string} prefix */
export function keysStartingWith(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is blocked.
  }
  return [...keys].filter((key) => key.startsWith(prefix) && unsaved.get(key) !== null);
}
