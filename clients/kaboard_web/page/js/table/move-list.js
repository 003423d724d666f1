// The moves so far, numbered as on a score sheet. Once the game is over, each leads to its position.

import { h } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";

/** @typedef {{seat: number | null, move: string}} Made */

export class MoveList {
  element = h("ol", { class: "move-list", "aria-label": "Moves so far", tabindex: 0 });
  #hub;
  /** @type {(number | null)[]} who made each move on show */
  #movers = [];
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {State | null} */
  #state = null;
  /** @type {((ply: number) => void) | null} */
  #goTo = null;

  /** @param {Hub} hub */
  constructor(hub) {
    this.#hub = hub;
    this.element.hidden = true;
  }

  /** @param {State} state a position that differs from the last one shown */
  show(state) {
    const before = this.#state;
    this.#state = state;
    const known = this.#movers.length;
    const isNext = before?.ply === known && state.ply === known + 1 && state.last.length === 1;
    // The end of a game may tell secrets, so then the whole list is asked for again.
    if (isNext && state.status === "playing") {
      return this.#add([{ seat: before.to_move, move: state.last[0] }]);
    }
    attempt(async () => {
      const moves = await everyMove(this.#hub, state);
      if (this.#state !== state) return;
      this.#movers = [];
      this.#buttons = [];
      this.element.replaceChildren();
      this.#add(moves);
    });
  }

  /** @param {(ply: number) => void} goTo what a tap on a move does from now on */
  link(goTo) {
    this.#goTo = goTo;
    for (const button of this.#buttons) button.disabled = false;
  }

  /** @param {number} ply of the position on show */
  mark(ply) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#buttons[ply - 1];
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would also move the page from under a finger.
    this.element.scrollTop = (current?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }

  /** @param {Made[]} moves */
  #add(moves) {
    for (const { seat, move } of moves) {
      const isNewRound = !this.#movers.length || (seat === 0 && this.#movers.at(-1) !== 0);
      if (isNewRound) this.element.append(h("li"));
      const ply = this.#movers.push(seat);
      const onclick = () => this.#goTo?.(ply);
      const button = h("button", { type: "button", onclick, disabled: !this.#goTo }, move);
      this.#buttons.push(button);
      this.element.lastElementChild?.append(button);
    }
    this.element.hidden = this.#movers.length === 0;
    this.mark(this.#movers.length);
  }
}

/**
 * The hub gives its log a page at a time, from the end.
 * @param {Hub} hub
 * @param {State} state
 */
async function everyMove(hub, { table, ply }) {
  /** @type {Made[]} */
  const moves = [];
  for (let until = ply; until > 0; ) {
    const page = await hub.call("log", { table, until });
    moves.unshift(...page);
    until = (page[0]?.ply ?? 1) - 1;
  }
  return moves;
}
