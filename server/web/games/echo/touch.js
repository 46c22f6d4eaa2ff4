// Fingers on Écho Labyrinthe: a drag moves, and a tap pings.

/** In CSS pixels. A finger that moves less than this has tapped. */
const DEAD_ZONE = 10;
/** The point that a drag is measured from trails the finger by this at most, so turns are quick. */
const LONGEST_PULL = 28;

/**
 * @param {number} dx
 * @param {number} dy
 * @returns {string[]} the actions for the nearest of eight directions
 */
function waysOf(dx, dy) {
  const length = Math.hypot(dx, dy);
  if (length < DEAD_ZONE) return [];
  const pulls = Object.entries({ up: -dy, down: dy, left: -dx, right: dx });
  return pulls.filter(([, pull]) => pull > length * Math.sin(Math.PI / 8)).map(([way]) => way);
}

/**
 * One finger may tap while another drags.
 * @param {HTMLElement} element
 * @param {{onDrag: (ways: string[]) => void, onTap: () => void}} listener
 */
export function bindTouch(element, { onDrag, onTap }) {
  /** @type {Map<number, {x: number, y: number, isDrag: boolean}>} */
  const fingers = new Map();

  element.onpointerdown = ({ pointerId, clientX, clientY, target, button }) => {
    if (button !== 0 || (target instanceof Element && target.closest("button, label"))) return;
    element.setPointerCapture(pointerId);
    fingers.set(pointerId, { x: clientX, y: clientY, isDrag: false });
  };
  element.onpointermove = ({ pointerId, clientX, clientY }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    const [dx, dy] = [clientX - finger.x, clientY - finger.y];
    const ways = waysOf(dx, dy);
    const excess = Math.max(0, 1 - LONGEST_PULL / Math.hypot(dx, dy));
    finger.x += dx * excess;
    finger.y += dy * excess;
    finger.isDrag ||= ways.length > 0;
    if (finger.isDrag) onDrag(ways);
  };
  /** @param {PointerEvent} event */
  const onLift = ({ pointerId, type }) => {
    const finger = fingers.get(pointerId);
    fingers.delete(pointerId);
    if (finger?.isDrag) onDrag([]);
    else if (finger && type === "pointerup") onTap();
  };
  element.onpointerup = onLift;
  element.onpointercancel = onLift;
}
