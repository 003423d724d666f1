// Draws a scene's grid. Cells stay in place between positions, so focus and animations survive.

import { fill, h } from "./dom.js";
import { face, faceKey, inWords, isSeat, pictureAddress } from "./faces.js";
import { isPresent } from "./geometry.js";
import { Hands } from "./hands.js";
import { layOut } from "./layout.js";
import { mayMove, slidePieces, timetable, turnOver } from "./motion.js";

/**
 * What the page lays over the game's own picture, each a list of cell names.
 * @typedef {{legal?: string[], chosen?: string[], preview?: string[], movable?: string[]}} Overlay
 * @typedef {{element: HTMLElement, cell: Cell}} Square
 */

/** @type {Record<string, string>} */
const NOUNS = { hexagons: "cell", points: "point", edges: "gap" };

export class Board {
  element = h("div", { class: "board", role: "grid", "aria-label": "Board", hidden: true });
  #game;
  #layout = "";
  /** @type {Map<string, Square>} */
  #squares = new Map();

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    this.hands = new Hands(game);
  }

  /**
   * Returns how many milliseconds the change takes to watch.
   * @param {Pick<Scene, "grid" | "waves" | "hands">} scene
   * @param {boolean} isNextMove whether the scene follows from the one on show
   */
  show({ grid, waves, hands }, isNextMove) {
    this.hands.show(hands);
    this.element.hidden = !grid;
    const isNew = this.#layOut(grid);
    const cells = grid?.cells.flat().filter(isPresent) ?? [];
    if (isNew || !isNextMove || !mayMove()) {
      for (const cell of cells) this.#draw(cell);
      return 0;
    }
    const { starts, duration } = timetable(waves);
    slidePieces(this.element, () => {
      for (const cell of cells) this.#draw(cell, starts.get(cell.name), starts.size > 1);
    });
    return duration;
  }

  /**
   * Previews take on the look of this seat's pieces.
   * @param {Pick<Item, "role" | "pictures">} symbol
   */
  playAs({ role, pictures: [picture] }) {
    this.element.dataset.role = role;
    const ghost = picture && new URL(pictureAddress(this.#game, picture), location.href);
    this.element.classList.toggle("ghostly", !!ghost);
    this.element.style.setProperty("--ghost", ghost ? `url("${ghost}")` : "none");
  }

  /** @param {Overlay} overlay */
  overlay({ legal, chosen, preview, movable }) {
    this.hands.overlay({ legal, chosen });
    const layers = Object.entries({ legal, chosen, preview, movable }).map(([layer, names]) => ({
      layer,
      names: new Set(names),
    }));
    for (const [name, { element, cell }] of this.#squares) {
      for (const { layer, names } of layers) element.classList.toggle(layer, names.has(name));
      const playable = element.classList.contains("legal") ? ", playable" : "";
      setAttribute(element, "aria-label", inWords(cell) + playable);
      setAttribute(element, "aria-selected", String(element.classList.contains("chosen")));
    }
  }

  /** What a player would call one of its cells. */
  get noun() {
    return NOUNS[this.element.dataset.shape ?? ""] ?? "square";
  }

  /**
   * The piece on a cell in words, or nothing if it has none.
   * @param {string} name
   */
  pieceOn(name) {
    const cell = this.#squares.get(name)?.cell;
    return cell && isSeat(cell.role) ? cell.label || "piece" : "";
  }

  /** @param {string} name */
  has(name) {
    return this.#squares.has(name) || this.hands.has(name);
  }

  /**
   * Builds the cells, unless those in place fit. Returns whether it did.
   * @param {Grid | null} grid
   */
  #layOut(grid) {
    const names = grid?.cells.map((row) => row.map((cell) => cell.name));
    const layout = JSON.stringify({ ...grid, cells: names });
    if (layout === this.#layout) return false;
    this.#layout = layout;
    this.#squares.clear();
    fill(this.element, grid && layOut(this.element, grid, (cell) => this.#square(cell)));
    this.element.querySelector(".cell")?.setAttribute("tabindex", "0");
    return true;
  }

  /** @param {Cell} cell */
  #square(cell) {
    const element = h("div", { class: "cell", role: "gridcell", "data-cell": cell.name });
    element.tabIndex = -1;
    element.append(face(this.#game, cell));
    this.#squares.set(cell.name, { element, cell });
    return element;
  }

  /**
   * @param {Cell} cell
   * @param {number} [start] when a wave reaches the cell, if one does
   * @param {boolean} [withFlash]
   */
  #draw(cell, start, withFlash = false) {
    const square = /** @type {Square} */ (this.#squares.get(cell.name));
    const { element } = square;
    const oldFace = /** @type {HTMLElement} */ (element.firstElementChild);
    if (start !== undefined || faceKey(cell) !== faceKey(square.cell)) {
      element.replaceChildren(face(this.#game, cell));
      element.style.removeProperty("--start");
    }
    if (start !== undefined) turnOver(element, oldFace, start, withFlash);
    square.cell = cell;
    setAttribute(element, "data-ground", cell.ground);
    setAttribute(element, "data-highlight", cell.highlight);
    setAttribute(element, "aria-label", inWords(cell));
  }
}

/**
 * Setting an attribute to the value that it has would still restyle the cell.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
