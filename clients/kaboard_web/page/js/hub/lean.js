// Fills out the lean form in which the hub sends scenes, as docs/protocol.md describes it.

/** @type {Scene} */
const SCENE = {
  grid: null,
  panels: [],
  choices: [],
  seats: [],
  legend: [],
  story: "",
  waves: [],
  warning: "",
  advice: "",
  hands: [],
  entry: "",
  buttons: [],
  shortcuts: [],
  sounds: [],
  seat_roles: [],
};
/** @type {Omit<Grid, "cells" | "shape">} */
const GRID = { columns: [], rows: [], large: false, lines: [], sides: [] };
/** @type {Omit<Cell, "name" | "role" | "ground">} */
const CELL = { text: "", label: "", picture: "", marks: [], highlight: "" };
/** @type {Omit<Item, "role">} */
const ITEM = { label: "", value: "", pictures: [], counts: [], highlight: "", gauge: [] };

/** @param {any} message a result or a notification's parameters */
export function fillScene(message) {
  if (message?.scene) message.scene = scene({ ...SCENE, ...message.scene });
  return message;
}

/** @param {any} lean @returns {Scene} */
function scene(lean) {
  /** @param {object[]} items */
  const full = (items) => items.map((item) => ({ ...ITEM, ...item }));
  return {
    ...lean,
    grid: lean.grid && grid({ ...GRID, ...lean.grid }),
    panels: lean.panels.map((/** @type {Panel} */ one) => ({ ...one, items: full(one.items) })),
    legend: full(lean.legend),
    choices: lean.choices.map(choice),
  };
}

/** @param {any} lean @returns {Grid} */
function grid({ looks, names, ...lean }) {
  const cells = lean.cells.map((/** @type {number[]} */ line, /** @type {number} */ row) =>
    line.map((look, column) => ({
      name: names ? names[row][column] : `${lean.columns[column]}${lean.rows[row]}`,
      ...CELL,
      ...looks[look],
    })),
  );
  return { ...lean, cells };
}

/** @param {Choice | [string, true | string[]]} lean @returns {Choice} */
function choice(lean) {
  if (!Array.isArray(lean)) return lean;
  const [move, preview] = lean;
  return { move, taps: [move], preview: preview === true ? [move] : preview, confirm: "" };
}
