// Steps through a finished game, by buttons, a slider or the arrow keys.

import { container, html, live, render } from "../ui/html.js";
import { attempt } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";

/** @typedef {(from: Moment) => number | null} Destination */

/** @type {Record<string, {sign: string, label: string, to: Destination}>} by key */
const STEPS = {
  Home: { sign: "«", label: "First move", to: () => 0 },
  ArrowLeft: { sign: "‹", label: "Previous move", to: (from) => from.previous },
  ArrowRight: { sign: "›", label: "Next move", to: (from) => from.next },
  End: { sign: "»", label: "Last move", to: (from) => from.plies },
};

export class Replay {
  element = Object.assign(container("div", "replay"), {
    role: "group",
    ariaLabel: "Step through the game",
  });
  #hub;
  #state;
  #show;
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Destination[]} */
  #wishes = [];
  #travelling = false;

  /**
   * @param {Visit} visit
   * @param {State} state of a finished game
   * @param {(moment: Moment, isNextMove: boolean) => void} show
   */
  constructor({ hub, signal }, state, show) {
    this.#hub = hub;
    this.#state = state;
    this.#show = show;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    this.#draw();
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#go(() => ply);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target, altKey, ctrlKey, metaKey, defaultPrevented } = event;
    const isTaken = target instanceof Element && target.closest("input, select, dialog");
    if (!(key in STEPS) || isTaken || defaultPrevented || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    this.#go(STEPS[key].to);
  }

  /** @param {number} ply */
  #slide(ply) {
    this.#wishes = [];
    // Dice and deals count as moves, so the next place to stop may be several away.
    this.#go((from) =>
      ply === from.ply + 1 ? from.next : ply === from.ply - 1 ? from.previous : ply,
    );
  }

  /**
   * Steps are taken one by one, since each starts where the one before ended.
   * @param {Destination} destination
   */
  async #go(destination) {
    this.#wishes.push(destination);
    if (this.#travelling) return;
    this.#travelling = true;
    await attempt(async () => {
      for (let to = this.#wishes.shift(); to; to = this.#wishes.shift()) await this.#step(to);
    });
    this.#wishes = [];
    this.#travelling = false;
    this.#draw();
  }

  /** @param {Destination} destination */
  async #step(destination) {
    const { table } = this.#state;
    const from = this.#moment ?? (await this.#hub.call("scene", { table }));
    const ply = destination(from);
    if (ply === null) return;
    this.#moment = await this.#hub.call("scene", { table, ply });
    this.#show(this.#moment, this.#moment.ply === from.next);
  }

  #draw() {
    const plies = this.#state.ply;
    const ply = this.#moment?.ply ?? plies;
    // A step isn't awaited, so that quick taps queue up and none is ignored.
    const [first, previous, next, last] = Object.values(STEPS).map(({ sign, label, to }) =>
      button(sign, () => void this.#go(to), { label }),
    );
    const slide = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.#slide(target.valueAsNumber);
    render(
      html`
        ${first}${previous}
        <div>
          <input type="range" min="0" max=${plies} .value=${live(`${ply}`)} aria-label="Move" @input=${slide}>
          <span class="counter">${ply} / ${plies}</span>
        </div>
        ${next}${last}`,
      this.element,
    );
  }
}
