// The picture on a game's card: its own board or cards, some way into a game.

import { Board } from "../scene/board.js";
import { edition } from "../scene/faces.js";
import { h } from "../ui/dom.js";

/** @param {Game} game */
export function cover(game) {
  const art = h("div", { class: "art", inert: true, "aria-hidden": "true" });
  // A card is whole without its picture, so a failure is not worth a message.
  sample(game).then(
    (parts) => art.append(...parts),
    () => {},
  );
  return h("div", { class: "cover" }, art, h("h2", {}, game.title));
}

/** @param {Game} game */
async function sample({ name }) {
  const response = await fetch(`games/${encodeURIComponent(name)}/sample${edition()}`);
  /** @type {Scene} */
  const scene = await response.json();
  const board = new Board(name);
  const fullestFirst = scene.hands.sort((one, other) => other.cards.length - one.cards.length);
  board.show({ ...scene, hands: fullestFirst.slice(0, 1) }, false);
  const { element } = scene.grid ? board : board.hands;
  for (const cell of element.querySelectorAll("[data-cell]")) cell.removeAttribute("data-cell");
  return [element];
}
