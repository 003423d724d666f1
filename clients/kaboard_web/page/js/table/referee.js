// What picking a move needs of the hub. A lesson has a referee of its own.

/**
 * @typedef {object} Referee
 * @property {(text: string) => Promise<Reading>} read spells out what was typed
 * @property {(moves: string[], revision: string) => Promise<unknown>} play
 * @property {() => Promise<Hint | null>} hint
 * @property {(revision: string) => Promise<unknown>} [takeBack]
 */

/** @param {Hub} hub @param {number} table @returns {Referee} */
export function refereeOf(hub, table) {
  return {
    read: (text) => hub.call("read", { table, text }),
    play: (move, revision) => hub.call("move", { table, revision, move }),
    hint: () => hub.call("hint", { table }),
    takeBack: (revision) => hub.call("take_back", { table, revision }),
  };
}
