// How a live game ended, in words.

import { shortScore } from "../viewer/places.js";

/**
 * @param {number[]} places of more than two seats
 * @param {number} seat
 */
function describePlace(places, seat) {
  const place = places[seat];
  const isShared = places.indexOf(place) < places.lastIndexOf(place);
  if (place === 1) return isShared ? "You share first place" : "You win!";
  return `You ${isShared ? "share" : "take"} place ${place} of ${places.length}`;
}

/**
 * @param {import("./live.js").Ending} ending
 * @param {import("./live.js").Live} live
 * @param {string} [reason]
 */
export function describeEnding(ending, { seat, names }, reason = "Game over") {
  if (ending.error !== null) return `Stopped: ${ending.error}`;
  if (names.length > 2) return describePlace(ending.places, seat);
  const { scores, winner, forfeit } = ending;
  const [mine, theirs, opponent] = [
    shortScore(scores[seat]),
    shortScore(scores[1 - seat] ?? 0),
    names[1 - seat],
  ];
  if (!opponent) return `${reason}: you score ${mine}`;
  if (forfeit) return `You win! ${opponent} forfeits: ${forfeit}`;
  if (winner === null) return `A draw, ${mine} to ${theirs}`;
  const manner = scores[0] === scores[1] ? " on a tie-break" : "";
  return winner === seat
    ? `You win${manner}, ${mine} to ${theirs}!`
    : `${opponent} wins${manner}, ${theirs} to ${mine}`;
}
