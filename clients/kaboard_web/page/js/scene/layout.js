// Builds a board's headings and lines around its cells, and puts each in its place.

import { h, svg } from "./dom.js";
import { geometryOf, isPresent } from "./geometry.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */

const SIDES = ["top", "right", "bottom", "left"];

/**
 * Sizes the board's element, and returns its children.
 * @param {HTMLElement} board
 * @param {Grid} grid
 * @param {(cell: Cell) => HTMLElement} makeCell
 */
export function layOut(board, grid, makeCell) {
  const geometry = geometryOf(grid);
  board.classList.toggle("large", grid.large);
  board.dataset.shape = geometry ? grid.shape : "squares";
  setNumbers(board, {
    columns: geometry?.width ?? grid.columns.length,
    rows: geometry?.height ?? grid.rows.length,
  });

  /** @param {Cell} cell */
  function placed(cell) {
    if (!isPresent(cell)) return !geometry && h("span");
    return place(makeCell(cell), geometry, geometry?.box(cell.name));
  }
  const rows = grid.cells.map((cells, row) => {
    const label = place(heading(grid.rows[row], "row"), geometry, geometry?.rowHead(row));
    return h("div", { role: cells.some(isPresent) ? "row" : "none" }, label, cells.map(placed));
  });
  const columns = grid.columns.map((text, column) =>
    place(heading(text, "column"), geometry, geometry?.columnHead(column)),
  );
  if (geometry) return [underlay(geometry, grid.sides), columns, rows];
  const bands = grid.sides.map((role, side) =>
    h("span", { class: "side", "data-side": SIDES[side], "data-role": role }),
  );
  return [heading("", "corner"), columns, rows, bands];
}

/**
 * Each cell says its own name, so a screen reader has no use for the headings.
 * @param {string} text
 * @param {string} of
 */
function heading(text, of) {
  return h("span", { class: "heading", "data-of": of, "aria-hidden": "true" }, text);
}

/**
 * @param {HTMLElement} element
 * @param {Geometry | null} geometry
 * @param {Partial<import("./geometry.js").Box>} [box]
 */
function place(element, geometry, { x = 0, y = 0, width = 0, height = 0, part } = {}) {
  if (!geometry) return element;
  const [left, top] = [x - width / 2 - geometry.left, y - height / 2 - geometry.top];
  setNumbers(element, { left, top, width, height });
  if (part) element.dataset.part = part;
  return element;
}

/** @param {Geometry} geometry @param {string[]} sides */
function underlay(geometry, sides) {
  const viewBox = [geometry.left, geometry.top, geometry.width, geometry.height].join(" ");
  const drawing = svg("svg", { class: "underlay", viewBox, "aria-hidden": "true" });
  const spell = (/** @type {import("./geometry.js").Point[]} */ points) =>
    `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const bands = geometry.sides().slice(0, sides.length);
  drawing.append(
    ...bands.map((band, side) => svg("path", { d: spell(band), "data-role": sides[side] })),
    svg("path", { class: "lines", d: geometry.lines().map(spell).join("") }),
  );
  return drawing;
}

/** @param {HTMLElement} element @param {Record<string, number>} numbers */
function setNumbers(element, numbers) {
  for (const [name, value] of Object.entries(numbers)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}
