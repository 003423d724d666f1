// The parts of a table that are only looked at. The table's view and the projector share them.

import { Board } from "../scene/board.js";
import { drawPanels } from "../scene/panels.js";
import { drawer, h } from "../ui/dom.js";
import { Seats } from "./seats.js";

export class Display {
  panels = h("div", { class: "panels" });
  story = h("p", { class: "story" });
  warning = h("p", { class: "warning" });
  #drawStory = drawer(this.story, String);
  #drawWarning = drawer(this.warning, String);
  #drawPanels;
  /** @type {State | null} */
  #state = null;

  /** @param {string} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.board = new Board(game);
    this.seats = new Seats(signal);
    this.#drawPanels = drawer(
      this.panels,
      (/** @type {Parameters<typeof drawPanels>[1]} */ scene) => drawPanels(game, scene),
    );
  }

  /**
   * Returns how many milliseconds the change takes to watch, or null if the position is the same.
   * @param {State} state
   * @param {number} arrived
   */
  show(state, arrived) {
    const before = this.#state;
    this.#state = state;
    this.seats.show(state, arrived);
    if (before && samePosition(before, state)) return null;
    return state.scene ? this.showScene(state.scene, !!before && state.ply > before.ply) : 0;
  }

  /** @param {Scene} scene @param {boolean} isNextMove */
  showScene(scene, isNextMove) {
    this.#drawStory(scene.story);
    this.#drawWarning(scene.warning);
    this.#drawPanels({ panels: scene.panels, legend: scene.legend });
    return this.board.show(scene, isNextMove);
  }
}

/** @param {State} one @param {State} other */
function samePosition(one, other) {
  return one.revision === other.revision && one.status === other.status && one.seat === other.seat;
}
