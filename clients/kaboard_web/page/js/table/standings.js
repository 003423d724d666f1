// What the seats' notes say of scores, and of seats that choose at once.

import { quantity } from "../ui/words.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * Whether a seat may move, so that its clock is running.
 * @param {State} state
 * @param {number} seat
 */
export function isMoving({ choosing, to_move }, seat) {
  return choosing ? choosing.includes(seat) : seat === to_move;
}

/**
 * Such as `2nd, 14 points`. Empty unless the game has points, or the seat has chosen.
 * @param {State} state
 * @param {number} seat
 */
export function standing({ result, choosing, choice, seat: mine }, seat) {
  if (result?.scores && result.places) {
    const [score, place] = [result.scores[seat], result.places[seat]];
    const rank = result.winners.includes(seat)
      ? "winner"
      : place + SUFFIXES[ORDINALS.select(place)];
    const points = quantity(score, "point");
    return result.winners.length ? `${rank}, ${points}` : points;
  }
  if (!choosing || choosing.includes(seat)) return "";
  return seat === mine && choice ? `you chose ${choice}` : "has chosen";
}
