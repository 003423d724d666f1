// Holds back a position until the one before has been seen. The computer can answer in a few
// milliseconds, which would cut short the ripple of the move that it answers.

const LONGEST_QUEUE = 12;

export class Pacer {
  /** @type {{state: State, arrived: number}[]} */
  #queue = [];
  #showing = false;
  #show;
  #signal;

  /**
   * @param {(state: State, arrived: number) => number} show returns how long to leave it, in ms
   * @param {AbortSignal} signal
   */
  constructor(show, signal) {
    this.#show = show;
    this.#signal = signal;
  }

  /** @param {State} state */
  add(state) {
    // Two fast bots are followed in leaps.
    if (this.#queue.length >= LONGEST_QUEUE) this.#queue = [];
    this.#queue.push({ state, arrived: performance.now() });
    if (!this.#showing) this.#advance();
  }

  #advance() {
    this.#showing = false;
    while (!this.#showing && !this.#signal.aborted) {
      const next = this.#queue.shift();
      if (!next) return;
      const pause = this.#show(next.state, next.arrived);
      this.#showing = pause > 0;
      if (this.#showing) setTimeout(() => this.#advance(), pause);
    }
  }
}
