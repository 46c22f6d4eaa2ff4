// Times, as the visitor's own clock shows them.

/** @param {string | number} time as the API gives it, or in milliseconds */
export function localTime(time) {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
