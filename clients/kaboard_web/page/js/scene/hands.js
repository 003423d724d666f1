// Draws a scene's rows of cards. A card with a name is tapped like a cell of the board.

import { drawer, h } from "../ui/dom.js";
import { picture } from "./faces.js";

export class Hands {
  element = h("div", { class: "hands", role: "grid", "aria-label": "Cards", hidden: true });
  #draw;

  /** @param {string} game */
  constructor(game) {
    this.#draw = drawer(this.element, (/** @type {Hand[]} */ hands) =>
      hands.map((hand) => drawHand(game, hand)),
    );
  }

  /** @param {Hand[]} hands */
  show(hands) {
    this.element.hidden = hands.length === 0;
    this.#draw(hands);
  }

  /** @param {string} name */
  has(name) {
    return this.#cards().some((card) => card.dataset.cell === name);
  }

  /** @param {import("./board.js").Overlay} overlay */
  overlay({ legal = [], chosen = [] }) {
    const cards = this.#cards();
    for (const card of cards) {
      const { cell = "", label = "" } = card.dataset;
      card.classList.toggle("legal", legal.includes(cell));
      card.classList.toggle("chosen", chosen.includes(cell));
      card.ariaLabel = legal.includes(cell) ? `${label}, playable` : label;
      card.removeAttribute("tabindex");
    }
    const stop = cards.find((card) => card.matches(":focus")) ?? cards.find(isLegal) ?? cards[0];
    stop?.setAttribute("tabindex", "0");
  }

  #cards() {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(".cell")]);
  }
}

/** @param {HTMLElement} card */
function isLegal(card) {
  return card.classList.contains("legal");
}

/** @param {string} game @param {Hand} hand */
function drawHand(game, { title, cards }) {
  const heading = h("span", { class: "hand-title", role: title ? "rowheader" : "none" }, title);
  const drawn = cards.map((card) => drawCard(game, card));
  return h("div", { class: "hand", role: title || cards.length ? "row" : "none" }, heading, drawn);
}

/** @param {string} game @param {Card} card */
function drawCard(game, { name, text, label, role, picture: pictureName, caption }) {
  const face = text || name;
  const look = pictureName ? picture(game, pictureName, face) : face;
  const words = [label || face || "face down", caption].filter(Boolean).join(", ");
  return h(
    "div",
    {
      class: name ? "playing-card cell" : "playing-card",
      role: "gridcell",
      "aria-label": words,
      "data-label": words,
      "data-cell": name || null,
    },
    h("span", { class: look ? "front" : "back", "data-role": role }, look),
    caption && h("small", {}, caption),
  );
}
