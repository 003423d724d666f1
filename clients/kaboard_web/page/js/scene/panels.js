// Draws the labelled values that go beside a board, and the key to its symbols.

import { html } from "../ui/html.js";
import { isSeat, pictureAddress } from "./faces.js";

/** A value longer than this gets a line to itself, in smaller type. */
const SHORT_VALUE = 16;

/** @param {string} game @param {Pick<Scene, "panels" | "legend">} scene */
export function drawPanels(game, { panels, legend }) {
  return panels
    .filter(({ items }) => items.length > 0)
    .map(
      ({ title, items }) => html`<div class="panel">
        ${title && html`<h2>${title}</h2>`}
        <dl>${items.map((item) => fact(game, item, legend))}</dl>
      </div>`,
    );
}

/** @param {string} game @param {Item[]} legend */
export function drawLegend(game, legend) {
  const entries = legend.map((item) => {
    const sign =
      item.highlight === "danger" ? html`<span class="hazard"></span>` : symbol(game, item);
    return html`<li>${sign}${item.value}</li>`;
  });
  return entries.length > 0 && html`<ul class="legend" aria-label="Key">${entries}</ul>`;
}

/** @param {string} game @param {Pick<Item, "label" | "role" | "pictures">} item from a legend */
export function symbol(game, { label, role, pictures }) {
  const text = isSeat(role) ? html`<span class="piece" data-role=${role}>${label}</span>` : label;
  const look = pictures.length ? pictures.map((name) => image(game, name)) : text;
  return html`<span class="symbol" data-role=${role}>${look}</span>`;
}

/**
 * How a seat appears on the board, with the legend's picture for it if there is one.
 * @param {Scene | null | undefined} scene
 * @param {number} seat
 */
export function seatSymbol(scene, seat) {
  const label = scene?.seats[seat] ?? String(seat + 1);
  const role = scene?.seat_roles[seat] ?? /** @type {Item["role"]} */ (`seat${seat % 8}`);
  const entry = scene?.legend.find((item) => item.role === role && item.label === label);
  return { label, role, pictures: entry?.pictures.slice(0, 1) ?? [] };
}

/** @param {string} game @param {string} name @param {string} [words] for a screen reader */
export function image(game, name, words = "") {
  return html`<img class="picture" src=${pictureAddress(game, name)} alt=${words} draggable="false">`;
}

/** @param {string} game @param {Item} item @param {Item[]} legend */
function fact(game, item, legend) {
  const { label, value, role, pictures, counts, highlight, gauge } = item;
  const images = pictures.map((name) => image(game, name));
  const shown = counts.length ? counted(game, item, legend) : html`${images}<span>${value}</span>`;
  const isLong = counts.length === 0 && value.length > SHORT_VALUE;
  return html`<div class=${isLong ? "fact long" : "fact"} data-role=${role} data-highlight=${highlight}>
    <dt>${label}</dt>
    <dd>${shown}${gauge.length === 2 && fuse(gauge)}</dd>
  </div>`;
}

/** @param {number[]} gauge */
function fuse([left, whole]) {
  const share = Math.min(Math.max(left / whole, 0), 1) || 0;
  return html`<span class="fuse" .style=${`--left: ${share}`}></span>`;
}

/**
 * Each picture with its count. The legend has the words for a picture.
 * @param {string} game
 * @param {Item} item
 * @param {Item[]} legend
 */
function counted(game, { pictures, counts }, legend) {
  return pictures.map((name, index) => {
    const words = legend.find((entry) => entry.pictures.includes(name))?.value ?? name;
    return html`<span class="count">${image(game, name, words)}${counts[index]}</span>`;
  });
}
