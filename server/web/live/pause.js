// Pauses a one-seat game on Escape, and whenever its page is hidden.

/**
 * Call it once the game has begun.
 * @param {import("./live.js").Live} live
 * @param {(isPaused: boolean) => void} onChange
 * @returns {() => void} pauses or resumes, for the game's own button
 */
export function bindPause(live, onChange) {
  const { signal } = live;
  let isPaused = false;

  /** @param {boolean} wanted */
  async function change(wanted) {
    if (wanted === isPaused || signal.aborted) return;
    isPaused = wanted;
    try {
      await live.setPaused(wanted);
    } catch {
      isPaused = !wanted; // the game is as it was, and the player can ask again
      return;
    }
    if (!signal.aborted) onChange(wanted);
  }

  const toggle = () => change(!isPaused);
  const pauseIfHidden = () => document.hidden && change(true);
  addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && toggle(), {
    signal,
  });
  document.addEventListener("visibilitychange", pauseIfHidden, { signal });
  pauseIfHidden();
  return toggle;
}
