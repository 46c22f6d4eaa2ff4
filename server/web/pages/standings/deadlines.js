// Each game's opening, rounds and close, as they stand for one reader.

/** @typedef {import("./progress.js").Status} Status */
/** @typedef {{name: string, title: string}} Named a game, which may not have opened */

/**
 * A null round is the close of these games.
 * @typedef {{round: string | null, ends_at: string, games: string[]}} Extension
 */

/**
 * `titles` are those of its games, and there are none if it is the same for all.
 * @typedef {{round: string | null, at: number, isExtended: boolean, isOpening: boolean,
 *   titles: string[]}} Deadline
 */

/**
 * @param {string} game
 * @param {Status} status
 * @param {Extension[]} extensions
 */
function deadlinesOf(game, { games = [], rounds = [] }, extensions) {
  const { opens_at, closes_at } = games.find(({ name }) => name === game) ?? {};
  const common = [
    ...rounds.filter(({ games }) => games.includes(game)),
    ...(closes_at ? [{ name: null, deadline: closes_at }] : []),
  ];
  const own = common.map(({ name: round, deadline }) => {
    const extension = extensions.find((each) => each.round === round && each.games.includes(game));
    const extended = Date.parse(extension?.ends_at ?? "");
    const isExtended = extended > Date.parse(deadline);
    return {
      round,
      at: isExtended ? extended : Date.parse(deadline),
      isExtended,
      isOpening: false,
    };
  });
  if (!opens_at) return own;
  const opening = { round: null, at: Date.parse(opens_at), isExtended: false, isOpening: true };
  return [opening, ...own.filter(({ at }) => at > opening.at)];
}

/**
 * @param {Named[]} games
 * @param {Status} status
 * @param {Extension[]} extensions the reader's
 * @param {number} now
 * @returns {Deadline | undefined}
 */
export function nextDeadline(games, status, extensions, now) {
  const ahead = games.flatMap(({ name, title }) =>
    deadlinesOf(name, status, extensions)
      .filter(({ at }) => at > now)
      .map((deadline) => ({ deadline, title })),
  );
  const next = ahead.sort((a, b) => a.deadline.at - b.deadline.at)[0]?.deadline;
  if (!next) return undefined;
  const sharing = ahead.filter(({ deadline }) => JSON.stringify(deadline) === JSON.stringify(next));
  const titles = sharing.length < games.length ? sharing.map(({ title }) => title) : [];
  return { ...next, titles };
}

/**
 * Whether the reader may submit.
 * @param {string} game
 * @param {Status} status
 * @param {Extension[]} extensions the reader's
 * @param {number} [now]
 */
export function mayEnter(game, status, extensions, now = Date.parse(status.now ?? "")) {
  const dates = status.games?.find(({ name }) => name === game);
  if (!dates?.closed) return Boolean(dates);
  return extensions.some(({ games, ends_at }) => games.includes(game) && Date.parse(ends_at) > now);
}
