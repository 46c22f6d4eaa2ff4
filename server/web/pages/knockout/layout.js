// Where each tie of a bracket goes, in a grid whose cell is the room for one bot's name.

/** Under each tie, in rows. It has room for a word on how the tie was decided. */
const GAP = 0.7;
/** The stages' names take this many rows. */
const HEAD = 1.3;
/** A larger table has its bots in several columns. */
const MOST_ROWS_A_TIE = 16;

/** @typedef {import("./ties.js").Tie} Tie */
/** @typedef {{columns: number, rows: number}} Size */

/**
 * `side` is 1 where the bracket runs to the right, and -1 where it runs to the left.
 * @typedef {Size & {tie: Tie, x: number, y: number, side: number}} Box
 * @typedef {Size & {boxes: Box[]}} Layout
 */

/** @param {Tie[]} ties */
function stagesOf(ties) {
  return [...new Set(ties.map(({ stage }) => stage))];
}

/**
 * Those that lead straight to a tie. A table that leads to several counts for the first.
 * @param {Tie} tie
 * @param {Tie[]} ties
 */
function feeders(tie, ties) {
  const sources = [...new Set(tie.from)].flatMap((n) => ties.find((each) => each.tie === n) ?? []);
  return sources.filter((source) => ties.find(({ from }) => from.includes(source.tie)) === tie);
}

/**
 * @param {Tie[]} ties which all lead to the last
 * @param {boolean} isMirrored whether they come to it from both sides
 * @returns {Layout}
 */
function arrange(ties, isMirrored) {
  const stages = stagesOf(ties);
  const columns = Math.ceil(Math.max(...ties.map(({ bots }) => bots.length)) / MOST_ROWS_A_TIE);
  const root = ties[ties.length - 1];
  /** @type {Box[]} */
  const boxes = [];
  /** @type {(tie: Tie) => number} */
  const rowsOf = ({ bots }) => Math.ceil(bots.length / columns);
  /** @type {(group: Tie[]) => number} */
  const stackOf = (group) => group.reduce((sum, tie) => sum + bandOf(tie), 0);
  /** @type {(tie: Tie) => number} its height with all that lead to it */
  const bandOf = (tie) => Math.max(rowsOf(tie) + GAP, stackOf(feeders(tie, ties)));

  /** @type {(tie: Tie, middle: number, side: number) => void} */
  function put(tie, middle, side) {
    const stage = stages.indexOf(tie.stage);
    const x = columns * (side > 0 ? stage : 2 * (stages.length - 1) - stage);
    boxes.push({ tie, x, y: middle - (rowsOf(tie) + GAP) / 2, columns, rows: rowsOf(tie), side });
  }

  /** @type {(group: Tie[], middle: number, side: number) => void} */
  function stack(group, middle, side) {
    let top = middle - stackOf(group) / 2;
    for (const tie of group) {
      const band = bandOf(tie);
      put(tie, top + band / 2, side);
      stack(feeders(tie, ties), top + band / 2, side);
      top += band;
    }
  }

  const left = feeders(root, ties);
  const right = isMirrored ? left.splice(Math.ceil(left.length / 2)) : [];
  const height = Math.max(rowsOf(root) + GAP, stackOf(left), stackOf(right));
  put(root, HEAD + height / 2, 1);
  stack(left, HEAD + height / 2, 1);
  stack(right, HEAD + height / 2, -1);
  boxes.sort((a, b) => a.tie.tie - b.tie.tie);
  return { boxes, columns: Math.max(...boxes.map(({ x }) => x)) + columns, rows: HEAD + height };
}

/**
 * How many times larger it could be, and still fit the room.
 * @param {Size} size
 * @param {Size} room
 */
function scaleOf(size, room) {
  return Math.min(room.columns / size.columns, room.rows / size.rows);
}

/**
 * It runs from left to right, unless it fits the room better by meeting in the middle.
 * @param {Tie[]} ties
 * @param {Size} room
 */
export function layOut(ties, room) {
  const [plain, mirrored] = [arrange(ties, false), arrange(ties, true)];
  const scale = scaleOf(mirrored, room);
  return scale >= 1 && scale > scaleOf(plain, room) ? mirrored : plain;
}

/**
 * As much of a bracket as fits the room: one tie, what it leads to, and then what led to it.
 * @param {Tie[]} ties
 * @param {Tie} focus
 * @param {Size} room
 */
export function layOutAround(ties, focus, room) {
  const stages = stagesOf(ties);
  /** @type {(root: Tie, first: number) => Tie[]} those that lead to it, from a stage on */
  const branch = (root, first) =>
    stages.indexOf(root.stage) < first
      ? []
      : [...feeders(root, ties).flatMap((tie) => branch(tie, first)), root];
  /** @type {(root: Tie, first: number) => Layout} */
  const part = (root, first) =>
    layOut(
      branch(root, first).sort((a, b) => a.tie - b.tie),
      room,
    );
  let root = focus;
  let first = stages.indexOf(focus.stage);
  for (const tie of ties) {
    if (feeders(tie, ties).includes(root) && scaleOf(part(tie, first), room) >= 1) root = tie;
  }
  while (first > 0 && scaleOf(part(root, first - 1), room) >= 1) first--;
  return part(root, first);
}
