// Abort signals that end with another one.

/**
 * A controller that is also aborted when `parent` is.
 * @param {AbortSignal} parent
 */
export function controllerWithin(parent) {
  const child = new AbortController();
  const follow = () => child.abort(parent.reason);
  if (parent.aborted) follow();
  parent.addEventListener("abort", follow, { signal: child.signal });
  return child;
}

/**
 * For things that replace one another. Each call of the result aborts the signal that it last gave,
 * and gives a new one, which also ends with `parent`.
 * @param {AbortSignal} parent
 * @returns {() => AbortSignal}
 */
export function successiveSignals(parent) {
  /** @type {AbortController | undefined} */
  let latest;
  return () => {
    latest?.abort();
    latest = controllerWithin(parent);
    return latest.signal;
  };
}
