// What a table's seats mean for the player at this page.

/** @param {Hub} hub @param {Listing} table */
export function isMine(hub, { players }) {
  return players.some((player) => player?.name === hub.me?.name);
}

/** @param {Hub} hub @param {Listing} table */
export function mayJoin(hub, table) {
  const keptFor = table.reserved.filter((_, seat) => !table.players[seat]);
  return !isMine(hub, table) && keptFor.some((name) => name === null || name === hub.me?.name);
}

/**
 * Whether any of its people is here, if it has people.
 * @param {Listing} table
 */
export function isAttended({ players }) {
  const people = players.filter((player) => player && player.kind !== "computer");
  return people.length === 0 || people.some((person) => person?.connected);
}
