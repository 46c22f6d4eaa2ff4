// Loads scripts and styles that only some pages need, such as the browser libraries that are
// compiled into the program (see server/util/meson.build).

import { received } from "./errors.js";
import { el } from "./viewer/dom.js";

/** @type {Map<string, Promise<void>>} */
const libraries = new Map();

/**
 * Adds a script or a link to a style, and waits for it. One that fails is taken off again.
 * @param {HTMLElement} element
 */
export async function addToHead(element) {
  const loading = new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(element.remove());
  });
  document.head.append(element);
  await received(loading);
}

/**
 * Loads a library's script or style, once however often it is asked for. The libraries are not
 * modules: each defines a global. After a failure, the next call tries again.
 * @param {string} path under lib/
 */
export function loadLibrary(path) {
  const address = `lib/${path}`;
  const create = () =>
    path.endsWith(".css")
      ? el("link", { rel: "stylesheet", href: address })
      : el("script", { src: address });
  const loading = libraries.get(path) ?? addToHead(create());
  libraries.set(path, loading);
  loading.catch(() => libraries.delete(path));
  return loading;
}
