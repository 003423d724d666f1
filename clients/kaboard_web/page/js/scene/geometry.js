// Where things lie on a board of hexagons, points or edges. Lengths are in cell widths.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number, part?: string}} Box placed by its centre
 */

/** The height of a row of hexagons that are one wide. */
const HEXAGON_ROW = Math.sqrt(3) / 2;
/** An edge is drawn thin, but takes taps from well into the boxes on either side. */
const EDGE_REACH = 0.7;
const DOT = 0.2;

/** @type {Record<string, {box: (column: number, row: number) => Box, rim: number}>} */
const SHAPES = {
  hexagons: {
    box: (column, row) => ({
      x: column + row / 2,
      y: row * HEXAGON_ROW,
      width: 1,
      height: HEXAGON_ROW,
    }),
    rim: 0.85,
  },
  points: { box: (x, y) => ({ x, y, width: 1, height: 1 }), rim: 0.5 },
  edges: {
    box(column, row) {
      const [x, y] = [column / 2, row / 2];
      const parts = [
        { x, y, width: DOT, height: DOT, part: "corner" },
        { x, y, width: 1, height: EDGE_REACH, part: "across" },
        { x, y, width: EDGE_REACH, height: 1, part: "down" },
        { x, y, width: 1, height: 1, part: "box" },
      ];
      return parts[(column % 2) + 2 * (row % 2)];
    },
    rim: 0.18,
  },
};

/** @param {Cell} cell */
export function isPresent(cell) {
  return cell.ground !== "absent";
}

/**
 * Null for squares, which the style sheet lays out by itself, and for a shape that is unknown.
 * @param {Grid} grid
 */
export function geometryOf(grid) {
  return !grid.large && Object.hasOwn(SHAPES, grid.shape) ? new Geometry(grid) : null;
}

export class Geometry {
  #grid;
  #shape;
  /** @type {Map<string, Box>} */
  #boxes = new Map();

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    this.#shape = SHAPES[grid.shape];
    grid.cells.forEach((cells, row) => {
      cells.forEach((cell, column) => {
        if (isPresent(cell)) this.#boxes.set(cell.name, this.#shape.box(column, row));
      });
    });
    const { rim } = this.#shape;
    const [xs, ys] = /** @type {const} */ (["x", "y"]).map((axis) =>
      [...this.#boxes.values()].map((box) => box[axis]),
    );
    this.left = Math.min(...xs) - rim;
    this.top = Math.min(...ys) - rim;
    this.width = Math.max(...xs) + rim - this.left;
    this.height = Math.max(...ys) + rim - this.top;
  }

  /** @param {string} name */
  box(name) {
    return this.#boxes.get(name);
  }

  /**
   * The point on the board's rim beyond which a column's heading stands.
   * @param {number} column
   */
  columnHead(column) {
    const slants = this.#grid.shape === "hexagons";
    const row = slants ? this.#grid.cells.findIndex((cells) => isPresent(cells[column])) : 0;
    const { x, y } = this.#shape.box(column, row);
    return { x: slants ? x - this.#shape.rim * 0.6 : x, y: y - this.#shape.rim };
  }

  /** @param {number} row */
  rowHead(row) {
    const slants = this.#grid.shape === "hexagons";
    const { x, y } = this.#shape.box(slants ? this.#grid.cells[row].findIndex(isPresent) : 0, row);
    return { x: x - this.#shape.rim, y };
  }

  /**
   * The lines between points, or around hexagons.
   * @returns {Point[][]}
   */
  lines() {
    const { shape, lines, cells, columns } = this.#grid;
    if (shape === "hexagons") return [...this.#boxes.values()].map(outline);
    if (shape !== "points") return [];
    const files = columns.map((_, column) => cells.map((row) => row[column]));
    const pairs = [...cells, ...files].flatMap((run) =>
      run.slice(1).map((cell, index) => [run[index].name, cell.name]),
    );
    return (lines.length ? lines : pairs)
      .map((names) => names.flatMap((name) => this.box(name) ?? []))
      .filter((ends) => ends.length === 2);
  }

  /**
   * The corners of the bands along the top, right, bottom and left.
   * @returns {Point[][]}
   */
  sides() {
    const { box, rim } = this.#shape;
    const [right, bottom] = [this.#grid.columns.length - 1, this.#grid.rows.length - 1];
    const steps = rim / (box(2, 0).x / 2);
    /** @param {number} out how many cells beyond the outermost */
    const corners = (out) => {
      const [across, down] = [box(2, 0), box(0, 2)];
      return [
        [-out, -out],
        [right + out, -out],
        [right + out, bottom + out],
        [-out, bottom + out],
      ].map(([column, row]) => ({
        x: (column * across.x + row * down.x) / 2,
        y: (row * down.y) / 2,
      }));
    };
    const [outer, inner] = [
      corners(steps),
      corners(this.#grid.shape === "hexagons" ? 0 : steps * 0.6),
    ];
    return outer.map((corner, side) => {
      const next = (side + 1) % 4;
      return [corner, outer[next], inner[next], inner[side]];
    });
  }
}

/** @param {Point} centre of a hexagon */
function outline({ x, y }) {
  return Array.from({ length: 7 }, (_, corner) => ({
    x: x + Math.sin((corner * Math.PI) / 3) / Math.sqrt(3),
    y: y + Math.cos((corner * Math.PI) / 3) / Math.sqrt(3),
  }));
}
