// Draws the labelled values that go beside a board, and the key to its symbols.

import { h } from "../ui/dom.js";
import { isSeat, picture, piece } from "./faces.js";

/** A value longer than this gets a line to itself, in smaller type. */
const SHORT_VALUE = 16;

/** @param {string} game @param {Panel[]} panels */
export function drawPanels(game, panels) {
  return panels
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => {
      const facts = items.map((item) => fact(game, item));
      return h("div", { class: "panel" }, title && h("h2", {}, title), h("dl", {}, facts));
    });
}

/** @param {string} game @param {Item[]} legend */
export function drawLegend(game, legend) {
  return legend.map(({ label, value, role, pictures }) => {
    const text = isSeat(role) ? piece(label, role) : label;
    const symbol = pictures.length ? pictures.map((name) => picture(game, name, label)) : text;
    return h("li", {}, h("span", { class: "symbol", "data-role": role }, symbol), value);
  });
}

/** @param {string} game @param {Item} item */
function fact(game, { label, value, role, pictures }) {
  return h(
    "div",
    { class: value.length > SHORT_VALUE ? "fact long" : "fact", "data-role": role },
    h("dt", {}, label),
    h(
      "dd",
      {},
      pictures.map((name) => picture(game, name)),
      h("span", {}, value),
    ),
  );
}
