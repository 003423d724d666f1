// What bears on a result besides the moves: ratings, hints, partners and seats that were given up.

import { ask } from "../ui/dialogs.js";
import { listed, seatName, shownName } from "../ui/words.js";

/**
 * A few words for the table's heading.
 * @param {State} state
 */
export function ratedWords({ rated, unrated }) {
  return rated ? "rated" : unrated ? `unrated: ${unrated}` : "";
}

/**
 * What to note beside a seat's name.
 * @param {State} state
 * @param {number} seat
 */
export function seatFacts({ players, teams, hinted, gave_up, result, seat: mine }, seat) {
  const team = teams?.find((side) => side.includes(seat)) ?? [];
  const partners = team.filter((other) => other !== seat && players[other]);
  const quitter = gave_up?.find((one) => one.seat === seat);
  const change = result?.ratings[seat] ?? null;
  return [
    mine !== null && partners.includes(mine)
      ? "your partner"
      : partners.length > 0 && `with ${listed(partners.map((other) => seatName(players, other)))}`,
    quitter && `for ${shownName(quitter.name)}, who gave up`,
    hinted?.includes(seat) && "had a hint",
    change !== null && `rating ${change < 0 ? "−" : "+"}${Math.abs(change)}`,
  ];
}

/** @param {Hub} hub @param {number} table @param {() => unknown} hint */
export async function askForHint(hub, table, hint) {
  const { rated, hinted, seat } = await hub.call("state", { table });
  const costsNothing = !rated || (seat !== null && hinted?.includes(seat));
  const warning = "After a hint you can lose rating by this game, but not gain any.";
  if (costsNothing || (await ask(warning, "Show a hint"))) await hint();
}

/** @param {Hub} hub @param {number} table */
export async function resign(hub, table) {
  if (await ask("If you resign, you lose this game.", "Resign"))
    await hub.call("resign", { table, hand_over: true });
}
