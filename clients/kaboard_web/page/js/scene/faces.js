// How cells, pieces and pictures look.

import { h } from "./dom.js";

const HIGHLIGHT_WORDS = {
  "": "",
  last: "last move",
  changed: "just changed",
  danger: "in danger",
  winning: "winning",
  faded: "faded",
};

let reloads = 0;

/** After a plugin is edited, nothing of it may come from the browser's cache. */
export function refreshPictures() {
  reloads = Date.now();
}

/** What to add to the address of anything that a plugin draws. */
export function edition() {
  return reloads ? `?edition=${reloads}` : "";
}

/** @param {string} role */
export function isSeat(role) {
  return role.startsWith("seat");
}

/** @param {string} text @param {string} role */
function piece(text, role) {
  return h("span", { class: "piece", "data-role": role }, text);
}

/** @param {string} game @param {string} name */
export function pictureAddress(game, name) {
  return `games/${encodeURIComponent(game)}/pictures/${encodeURIComponent(name)}.svg${edition()}`;
}

/**
 * One of a game's pictures. An `img` runs no script, whatever the SVG holds.
 * @param {string} game
 * @param {string} name
 * @param {string} [fallback] the text to show if there is no such picture
 */
function picture(game, name, fallback = "") {
  const src = pictureAddress(game, name);
  const onerror = () => image.replaceWith(fallback);
  /** @type {HTMLImageElement} */
  const image = h("img", { class: "picture", src, alt: "", draggable: "false", onerror });
  return image;
}

/**
 * Everything on a cell that turns over when it changes.
 * @param {string} game
 * @param {Cell} cell
 */
export function face(game, cell) {
  const spots = [...new Set(cell.marks.map((mark) => mark.spot))].map((spot) => {
    const marks = cell.marks.filter((mark) => mark.spot === spot);
    const drawn = marks.map((mark) => figure(game, mark, "mark"));
    return h("span", { class: "spot", "data-spot": spot, "data-count": marks.length }, drawn);
  });
  const attributes = { class: "face", "data-ground": cell.ground, "aria-hidden": "true" };
  return h("span", attributes, (cell.text || cell.picture) && figure(game, cell, "figure"), spots);
}

/**
 * Equal for two cells that look the same.
 * @param {Cell} cell
 */
export function faceKey({ text, role, ground, picture, marks }) {
  return JSON.stringify([text, role, ground, picture, marks]);
}

/** @param {Cell} cell */
export function inWords(cell) {
  const marks = cell.marks.map((mark) => mark.label);
  const contents = cell.label || cell.text || (marks.length ? "" : "empty");
  return [cell.name, contents, ...marks, HIGHLIGHT_WORDS[cell.highlight]]
    .filter(Boolean)
    .join(", ");
}

/** @param {string} game @param {Cell | Mark} thing @param {"figure" | "mark"} kind */
function figure(game, { text, role, picture: name }, kind) {
  const look = name ? picture(game, name, text) : isSeat(role) ? piece(text, role) : text;
  const identity = isSeat(role) && `${role} ${text} ${name}`;
  return h("span", { class: kind, "data-role": role, "data-identity": identity }, look);
}
