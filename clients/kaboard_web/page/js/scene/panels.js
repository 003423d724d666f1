// Draws the labelled values that go beside a board, and the key to its symbols.

import { h } from "../ui/dom.js";
import { isSeat, picture, piece } from "./faces.js";

/** A value longer than this gets a line to itself, in smaller type. */
const SHORT_VALUE = 16;
/** How a terminal shows a cell in danger, and so how a legend names one. */
const DANGER_SIGN = "!!";

/** @param {string} game @param {Pick<Scene, "panels" | "legend">} scene */
export function drawPanels(game, { panels, legend }) {
  return panels
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => {
      const facts = items.map((item) => fact(game, item, legend));
      return h("div", { class: "panel" }, title && h("h2", {}, title), h("dl", {}, facts));
    });
}

/** @param {string} game @param {Item[]} legend */
export function drawLegend(game, legend) {
  return legend.map((item) => h("li", {}, symbol(game, item), item.value));
}

/** @param {string} game @param {Pick<Item, "label" | "role" | "pictures">} item from a legend */
export function symbol(game, { label, role, pictures }) {
  if (label === DANGER_SIGN) return h("span", { class: "hazard" });
  const text = isSeat(role) ? piece(label, role) : label;
  const look = pictures.length ? pictures.map((name) => picture(game, name, label)) : text;
  return h("span", { class: "symbol", "data-role": role }, look);
}

/** @param {string} game @param {Item} item @param {Item[]} legend */
function fact(game, { label, value, role, pictures }, legend) {
  const images = pictures.map((name) => picture(game, name));
  const words = value.split(/(\s+)/).map((word) => illustrated(game, word, legend));
  return h(
    "div",
    { class: value.length > SHORT_VALUE ? "fact long" : "fact", "data-role": role },
    h("dt", {}, label),
    h("dd", {}, images, h("span", {}, words)),
  );
}

/**
 * A count of something in the legend, such as `$2`, gets that thing's picture.
 * @param {string} game
 * @param {string} word
 * @param {Item[]} legend
 */
function illustrated(game, word, legend) {
  const [, sign, count] = /^(\D)(\d+)$/.exec(word) ?? [];
  const thing = legend.find(({ label, pictures }) => label === sign && pictures.length > 0);
  if (!thing) return word;
  const image = picture(game, thing.pictures[0], sign);
  image.alt = thing.value;
  return h("span", { class: "count" }, image, count);
}
