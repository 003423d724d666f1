// Draws a scene's rows of cards. A card with a name is tapped like a cell of the board.

import { container, html, render, repeat } from "../ui/html.js";
import { image } from "./panels.js";

export class Hands {
  element = Object.assign(container("div", "hands"), {
    role: "grid",
    ariaLabel: "Cards",
    hidden: true,
  });
  #game;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Hand[]} hands */
  show(hands) {
    this.element.hidden = hands.length === 0;
    render(
      hands.map((hand) => drawHand(this.#game, hand)),
      this.element,
    );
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
      card.tabIndex = -1;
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
  const drawn = repeat(
    cards,
    ({ name }, index) => name || index,
    (card) => drawCard(game, card),
  );
  return html`<div class="hand" role=${title || cards.length ? "row" : "none"}>
    <span class="hand-title" role=${title ? "rowheader" : "none"}>${title}</span>${drawn}
  </div>`;
}

/** @param {string} game @param {Card} card */
function drawCard(game, { name, text, label, role, picture, caption }) {
  const face = text || name;
  const look = picture ? image(game, picture, face) : face;
  const words = [label || face || "face down", caption].filter(Boolean).join(", ");
  return html`<div class=${name ? "playing-card cell" : "playing-card"} role="gridcell"
    aria-label=${words} data-label=${words} data-cell=${name || null}>
    <span class=${look ? "front" : "back"} data-role=${role}>${look}</span>
    ${caption && html`<small>${caption}</small>`}
  </div>`;
}
