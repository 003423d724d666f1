// Keeps the report of a big event, such as a blast, in view while other players move on.

import { drawer, h } from "../ui/dom.js";

/** A change that spreads over the board, or one that chance had a hand in. @param {State} state */
export function isBigEvent({ scene, last }) {
  return (scene?.waves.length ?? 0) > (last.length > 1 ? 0 : 1);
}

export class LastBigEvent {
  element = h("p", { class: "big-event" });
  #draw = drawer(this.element, String);
  /** @type {State | null} */
  #before = null;
  #report = "";

  /** It stays until the player's own next move. @param {State} state */
  show(state) {
    const before = this.#before;
    this.#before = state;
    if (before?.revision === state.revision && before.status === state.status) return;
    const hasActed = before && before.seat !== null && before.seat === before.to_move;
    if (hasActed || (before && state.ply < before.ply)) this.#report = "";
    if (isBigEvent(state)) this.#report = state.scene?.story ?? "";
    // While the story itself tells it, the page shows only one of the two.
    this.element.classList.toggle("fresh", this.#report === state.scene?.story);
    this.#draw(state.status === "playing" ? this.#report : "");
  }
}
