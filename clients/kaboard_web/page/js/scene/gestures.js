// Turns the mouse, fingers and keys on a board into taps on cells.

/** A cell narrower than this, in CSS pixels, is easy to miss with a finger. */
const FINGER_WIDTH = 30;

/** @type {Record<string, [rows: number, columns: number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/**
 * @typedef {{byFinger: boolean, mayMiss: boolean}} Touch
 * @typedef {object} Listener
 * @property {(name: string, touch: Touch) => void} tap
 * @property {(name: string | null) => void} point the mouse or the keyboard has come to a cell
 */

/** @param {HTMLElement} board @param {Listener} listener */
export function listenToBoard(board, { tap, point }) {
  let byFinger = false;
  board.addEventListener("pointerdown", ({ pointerType }) => {
    byFinger = pointerType === "touch";
  });
  board.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (!cell) return;
    makeTabStop(board, cell);
    const narrowest = Math.min(cell.offsetWidth, cell.offsetHeight);
    tap(nameOf(cell), { byFinger, mayMiss: byFinger && narrowest < FINGER_WIDTH });
  });
  board.addEventListener("pointerover", (event) => {
    const cell = cellOf(event);
    if (event.pointerType !== "touch") point(cell && nameOf(cell));
  });
  board.addEventListener("focusin", (event) => {
    const cell = cellOf(event);
    if (cell?.matches(":focus-visible")) point(nameOf(cell));
  });
  for (const away of ["pointerleave", "focusout"]) board.addEventListener(away, () => point(null));

  board.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) makeTabStop(board, neighbour(board, cell, STEPS[event.key])).focus();
    else if (![" ", "Enter"].includes(event.key)) return;
    else if (!event.repeat) tap(nameOf(cell), { byFinger: false, mayMiss: false });
    event.preventDefault();
  });
}

/** @param {HTMLElement} board */
export function focusBoard(board) {
  tabStop(board)?.focus({ preventScroll: true });
}

/** @param {HTMLElement} board @returns {HTMLElement | null} */
function tabStop(board) {
  return board.querySelector('[tabindex="0"]');
}

/**
 * The board is one stop for the Tab key, and the arrows move within it. The other cells stay
 * focusable, or Chrome would move a finger's tap from them to a focusable neighbour.
 * @param {HTMLElement} board
 * @param {HTMLElement} cell
 */
function makeTabStop(board, cell) {
  tabStop(board)?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  return cell;
}

/** @param {HTMLElement} board @param {HTMLElement} cell @param {[number, number]} step */
function neighbour(board, cell, [down, across]) {
  const rows = [...board.querySelectorAll("[role=row]")]
    .map((row) => [...row.querySelectorAll(".cell")])
    .filter((row) => row.length > 0);
  const y = rows.findIndex((row) => row.includes(cell));
  const x = rows[y].indexOf(cell);
  return /** @type {HTMLElement} */ (nearest(nearest(rows, y + down), x + across));
}

/** @template Item @param {Item[]} items @param {number} index */
function nearest(items, index) {
  return items[Math.max(0, Math.min(index, items.length - 1))];
}

/** @param {Event} event @returns {HTMLElement | null} */
function cellOf({ target }) {
  return target instanceof Element ? target.closest(".cell") : null;
}

/** @param {HTMLElement} cell */
function nameOf(cell) {
  return cell.dataset.cell ?? "";
}
