// Loads the browser libraries that are compiled into the program (see server/util/meson.build).

import { el } from "./viewer/dom.js";

/** @type {Map<string, Promise<void>>} */
const scripts = new Map();

/**
 * Runs a library's script, once however often it is asked for. The libraries are not modules: each
 * defines a global. After a failure, the next call tries again.
 * @param {string} path under lib/
 * @returns {Promise<void>}
 */
export function loadScript(path) {
  const loading =
    scripts.get(path) ??
    new Promise((resolve, reject) => {
      const script = el("script", { src: `lib/${path}`, onload: () => resolve(), onerror });
      function onerror() {
        script.remove();
        scripts.delete(path);
        reject(new Error(`The server could not send ${path}.`));
      }
      document.head.append(script);
    });
  scripts.set(path, loading);
  return loading;
}
