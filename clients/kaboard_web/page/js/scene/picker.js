// Narrows a scene's choices, tap by tap, down to one move. A picker is an immutable value.

/**
 * @typedef {{name: string, isCell: boolean}} Tap
 * @typedef {{choice: Choice, remaining: Tap[]}} Route
 */

export class Picker {
  #routes;

  /** @param {Route[]} routes @param {Tap[]} taps those made so far */
  constructor(routes = [], taps = []) {
    this.#routes = routes;
    this.taps = taps;
  }

  /** @param {Choice[]} choices @param {(name: string) => boolean} isCell */
  static start(choices, isCell) {
    const routes = choices.map((choice) => ({
      choice,
      remaining: choice.taps.length
        ? choice.taps.map((name) => ({ name, isCell: isCell(name) }))
        : [{ name: choice.move, isCell: false }],
    }));
    return new Picker(routes);
  }

  /**
   * The picker after one more tap, or null if no choice goes that way.
   * @param {Tap} tap
   */
  after(tap) {
    const routes = this.#routes
      .filter(({ remaining: [next] }) => next?.name === tap.name && next.isCell === tap.isCell)
      .map(({ choice, remaining }) => ({ choice, remaining: remaining.slice(1) }));
    return routes.length ? new Picker(routes, [...this.taps, tap]) : null;
  }

  /** The choice that the taps so far complete, if any. */
  get choice() {
    return this.#routes.find(({ remaining }) => remaining.length === 0)?.choice;
  }

  /** The cells that may be tapped next. */
  get cells() {
    return this.#next(true);
  }

  /** The buttons that may be tapped next. */
  get buttons() {
    return this.#next(false);
  }

  /** The cells that will change, however the move is finished. */
  get preview() {
    const [first = [], ...others] = this.#routes.map(({ choice }) => choice.preview);
    return first.filter((name) => others.every((preview) => preview.includes(name)));
  }

  /** @param {boolean} isCell */
  #next(isCell) {
    const taps = this.#routes.flatMap(({ remaining }) => remaining.slice(0, 1));
    return [...new Set(taps.filter((tap) => tap.isCell === isCell).map((tap) => tap.name))];
  }
}
