/**
 * Whether any of its people is here, if it has people.
 * @param {Listing} table
 */
export function isAttended({ players }) {
  const people = players.filter((player) => player && player.kind !== "computer");
  return people.length === 0 || people.some((person) => person?.connected);
}
