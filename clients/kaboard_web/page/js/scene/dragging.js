// Lets the mouse or a finger carry a piece from one cell to another.

/** A pointer that strays no further than this, in CSS pixels, is tapping. */
const SLACK = 8;

/**
 * @typedef {object} Listener
 * @property {(name: string) => void} lift
 * @property {(name: string | null) => void} drop null where there is no cell
 */

export class Dragging {
  #board;
  #listener;
  /** @type {HTMLElement | null} it stays where it was dropped until it is put back */
  #carried = null;
  /** @type {AbortController | null} */
  #gesture = null;
  #ownsClick = false;

  /** @param {HTMLElement} board @param {Listener} listener */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    board.addEventListener("pointerdown", (event) => this.#press(event));
    // Or a quick drag would start a fling, and the next tap would only stop that.
    board.addEventListener("touchmove", (event) => this.#ownsClick && event.preventDefault(), {
      passive: false,
    });
    // The click that ends a drag is no tap.
    board.addEventListener("click", (event) => this.#ownsClick && event.stopPropagation(), true);
  }

  /** The name of the cell whose piece is out of its place, if any. */
  get from() {
    return cellAround(this.#carried)?.dataset.cell;
  }

  putBack() {
    if (!this.#carried) return;
    this.#gesture?.abort();
    this.#carried.classList.remove("carried");
    this.#carried.style.removeProperty("translate");
    this.#carried = null;
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (!down.isPrimary || down.button !== 0) return;
    this.#gesture?.abort();
    this.#ownsClick = false;
    const cell = cellAround(down.target);
    const piece = cell?.matches(".movable") && cell.querySelector(".figure");
    if (!cell || !(piece instanceof HTMLElement)) return;
    this.putBack();

    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      if (!this.#ownsClick) {
        if (Math.hypot(clientX - down.clientX, clientY - down.clientY) <= SLACK) return;
        this.#lift(cell, piece);
      }
      carry(piece, cell, [clientX, clientY]);
    };

    /** @param {PointerEvent} event */
    const release = ({ type, clientX, clientY }) => {
      this.#gesture?.abort();
      if (!this.#ownsClick) return;
      const under = type === "pointerup" && cellAround(document.elementFromPoint(clientX, clientY));
      const target = under && this.#board.contains(under) ? under : null;
      if (target) carry(piece, cell, centre(target));
      this.#listener.drop(target?.dataset.cell ?? null);
    };

    this.#gesture = new AbortController();
    const { signal } = this.#gesture;
    const handlers = { pointermove: follow, pointerup: release, pointercancel: release };
    for (const [type, handle] of Object.entries(handlers)) {
      const listen = (/** @type {any} */ event) => event.isPrimary && handle(event);
      document.addEventListener(type, listen, { signal });
    }
  }

  /** @param {HTMLElement} cell @param {HTMLElement} piece */
  #lift(cell, piece) {
    this.#listener.lift(cell.dataset.cell ?? "");
    this.#ownsClick = true;
    this.#carried = piece;
    piece.classList.add("carried");
  }
}

/** @param {HTMLElement} piece @param {HTMLElement} home @param {number[]} point in the window */
function carry(piece, home, [x, y]) {
  const [left, top] = centre(home);
  piece.style.translate = `${x - left}px ${y - top}px`;
}

/** @param {HTMLElement} cell */
function centre(cell) {
  const { left, top, width, height } = cell.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** @param {EventTarget | null} inner @returns {HTMLElement | null} */
function cellAround(inner) {
  return inner instanceof Element ? inner.closest(".cell") : null;
}
