// The coach's links.

/** @typedef {{game: string, kind: "lesson" | "puzzle", number: number}} Exercise */

/** @param {string} game */
export function courseLink(game) {
  return `#learn/${game}`;
}

/** @param {Exercise} exercise */
export function exerciseLink({ game, kind, number }) {
  return `${courseLink(game)}/${kind}/${number}`;
}

/** @param {number} table */
export function reviewLink(table) {
  return `#review/${table}`;
}
