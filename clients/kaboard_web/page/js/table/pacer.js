// Holds back a position until the one before has been seen. The computer can answer in a few
// milliseconds, which would cut short the ripple of the move that it answers.

const LONGEST_QUEUE = 12;
const LONGEST_WAIT_ON_THE_CLOCK_MS = 700;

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

  /** Watching must not use up a player's own clock. */
  #timeToSpare() {
    const latest = this.#queue.at(-1);
    if (!latest?.state.clocks || latest.state.seat !== latest.state.to_move) return Infinity;
    return latest.arrived + LONGEST_WAIT_ON_THE_CLOCK_MS - performance.now();
  }

  #advance() {
    this.#showing = false;
    while (!this.#showing && !this.#signal.aborted) {
      const next = this.#queue.shift();
      if (!next) return;
      const pause = Math.min(this.#show(next.state, next.arrived), this.#timeToSpare());
      this.#showing = pause > 0;
      if (this.#showing) setTimeout(() => this.#advance(), pause);
    }
  }
}
