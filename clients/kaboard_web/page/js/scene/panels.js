// Draws the labelled values that go beside a board, and the key to its symbols.

import { h } from "../ui/dom.js";
import { isSeat, picture, piece } from "./faces.js";

/** A value longer than this gets a line to itself, in smaller type. */
const SHORT_VALUE = 16;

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
  return legend.map((item) => {
    const sign = item.highlight === "danger" ? h("span", { class: "hazard" }) : symbol(game, item);
    return h("li", {}, sign, item.value);
  });
}

/** @param {string} game @param {Pick<Item, "label" | "role" | "pictures">} item from a legend */
export function symbol(game, { label, role, pictures }) {
  const text = isSeat(role) ? piece(label, role) : label;
  const look = pictures.length ? pictures.map((name) => picture(game, name, label)) : text;
  return h("span", { class: "symbol", "data-role": role }, look);
}

/** @param {string} game @param {Item} item @param {Item[]} legend */
function fact(game, item, legend) {
  const { label, value, role, pictures, counts } = item;
  const images = pictures.map((name) => picture(game, name));
  const shown = counts.length ? counted(game, item, legend) : [images, h("span", {}, value)];
  const isLong = counts.length === 0 && value.length > SHORT_VALUE;
  return h(
    "div",
    { class: isLong ? "fact long" : "fact", "data-role": role },
    h("dt", {}, label),
    h("dd", {}, shown),
  );
}

/**
 * Each picture with its count. The legend has the words for a picture.
 * @param {string} game
 * @param {Item} item
 * @param {Item[]} legend
 */
function counted(game, { pictures, counts }, legend) {
  return pictures.map((name, index) => {
    const thing = legend.find((entry) => entry.pictures.includes(name));
    const image = picture(game, name, thing?.label);
    image.alt = thing?.value ?? name;
    return h("span", { class: "count" }, image, String(counts[index] ?? ""));
  });
}
