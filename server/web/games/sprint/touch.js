// Fingers on Cyber Sprint: a tap jumps, and a swipe down slides.

/** In CSS pixels, downwards: how far a finger must go to have swiped, and to be on its way. */
const SWIPE = 14;
const DRIFT = 4;
/** A finger that rests for this long has tapped. The server goes back further than this. */
const REST_MILLISECONDS = 120;

/**
 * Nothing is sent until a touch is known to be a tap or a swipe, since a jump that was sent at once
 * could not be taken back in time on a slow line. Either then counts from when the finger landed.
 * @param {import("../../live/solo_game.js").SoloGame} game
 */
export function bindTouch(game) {
  /** @type {Map<number, {top: number, step: number, timer: number}>} */
  const undecided = new Map();

  /**
   * @param {number} pointerId
   * @param {"jump" | "slide"} action
   */
  function decide(pointerId, action) {
    const finger = undecided.get(pointerId);
    if (!finger) return;
    undecided.delete(pointerId);
    clearTimeout(finger.timer);
    game.live?.tap(action, [], finger.step);
  }

  game.element.onpointerdown = ({ pointerId, clientY, target, button }) => {
    const isOnControl = target instanceof Element && target.closest("button, label");
    if (game.phase !== "playing" || !game.live || isOnControl || button !== 0) return;
    const timer = setTimeout(() => decide(pointerId, "jump"), REST_MILLISECONDS);
    undecided.set(pointerId, { top: clientY, step: game.live.shownStep, timer });
    game.element.setPointerCapture(pointerId);
  };
  game.element.onpointermove = ({ pointerId, clientY }) => {
    const finger = undecided.get(pointerId);
    if (!finger) return;
    if (clientY - finger.top >= DRIFT) clearTimeout(finger.timer);
    if (clientY - finger.top >= SWIPE) decide(pointerId, "slide");
  };
  game.element.onlostpointercapture = ({ pointerId }) => decide(pointerId, "jump");
}
