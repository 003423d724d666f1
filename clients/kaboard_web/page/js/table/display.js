// The parts of a table that are only seen and heard. Tables, the coach and the projector share them.

import { Board } from "../scene/board.js";
import { shake, tumble } from "../scene/motion.js";
import { drawPanels } from "../scene/panels.js";
import { container, render } from "../ui/html.js";
import { play } from "../ui/sound.js";
import { Seats } from "./seats.js";

/** An explosion that changes this many cells is as loud and long as any. */
const LARGEST_EXPLOSION = 30;
const SECONDS_AFTER = { blast: 0.9, explosion: 0.6, dice: 0.5 };
const USUAL_SECONDS_AFTER = 0.2;

export class Display {
  panels = container("div", "panels");
  story = container("p", "story");
  warning = container("p", "warning");
  #game;
  /** @type {State | null} */
  #state = null;

  /** @param {string} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.#game = game;
    this.board = new Board(game);
    this.seats = new Seats(signal);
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
    render(scene.story, this.story);
    render(scene.warning, this.warning);
    render(drawPanels(this.#game, scene), this.panels);
    if (isNextMove) {
      playSounds(scene);
      if (scene.sounds.includes("blast")) shake(this.board.element);
      this.panels.querySelectorAll('[data-highlight="changed"] .picture').forEach(tumble);
    }
    return this.board.show(scene, isNextMove);
  }
}

/** @param {Scene} scene */
function playSounds({ sounds, waves, hands, grid }) {
  const size = Math.min(waves.flat().length / LARGEST_EXPLOSION, 1);
  const usual = hands.length > 0 && !grid ? "card" : "piece";
  let after = 0;
  for (const sound of sounds.length ? sounds : /** @type {const} */ ([usual])) {
    play(sound, { after, size });
    after += /** @type {Record<string, number>} */ (SECONDS_AFTER)[sound] ?? USUAL_SECONDS_AFTER;
  }
}

/** @param {State} one @param {State} other */
function samePosition(one, other) {
  return one.revision === other.revision && one.status === other.status && one.seat === other.seat;
}
