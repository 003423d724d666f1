// Holds back a position until the one before has been seen. The computer can answer in a few
// milliseconds, which would cut short the move that it answers, and hide whole turns.

const TURN_MS = 350;
/** A card is smaller than a move on a board, and has to be read. */
const CARD_MS = 700;
const BIG_EVENT_MS = 1_500;
/** How long cards stay in view before the next move clears them away. */
const TRICK_MS = 2_000;
const BRIEFEST_TURN_MS = 60;
/** With more positions than this waiting, only whole turns are shown, and ever more briefly. */
const EASY_QUEUE = 12;
/** Two fast bots could fill the memory. Past this the page leaps, and the log has the rest. */
const LONGEST_QUEUE = 2_000;
const LONGEST_WAIT_ON_THE_CLOCK_MS = 700;

/**
 * A blast, a change that spreads over the board, or one that chance had a hand in.
 * @param {State} state
 */
export function isBigEvent({ scene, last }) {
  return (
    !!scene && (scene.sounds.includes("blast") || scene.waves.length > (last.length > 1 ? 0 : 1))
  );
}

export class Pacer {
  /** @type {{state: State, arrived: number}[]} */
  #queue = [];
  /** @type {State | null} */
  #shown = null;
  #shownAt = 0;
  #showFor = 0;
  #timer = 0;
  #show;
  #signal;

  /**
   * @param {(state: State, arrived: number) => number} show returns how long it animates, in ms
   * @param {AbortSignal} signal
   */
  constructor(show, signal) {
    this.#show = show;
    this.#signal = signal;
  }

  /** @param {State} state */
  add(state) {
    if (this.#queue.length >= LONGEST_QUEUE) this.#queue = [];
    this.#queue.push({ state, arrived: performance.now() });
    this.#advance();
  }

  #advance() {
    clearTimeout(this.#timer);
    while (this.#queue.length > 0 && !this.#signal.aborted) {
      const isWatched = this.#shown && this.#queue.length <= EASY_QUEUE && !isMyTurn(this.#shown);
      const lastLook = isWatched && clearsCards(this.#shown, this.#queue[0].state) ? TRICK_MS : 0;
      const left = this.#shownAt + Math.max(this.#showFor, lastLook) - performance.now();
      const wait = Math.min(left, this.#timeToSpare());
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#advance(), wait);
        return;
      }
      this.#showNext();
    }
  }

  #showNext() {
    const [{ state, arrived }] = this.#queue.splice(0, 1);
    const before = this.#shown ?? state;
    const hasMovedOn = state.ply > before.ply;
    const endsTurn = hasMovedOn && (state.to_move !== before.to_move || state.last.length > 1);
    const isBig = hasMovedOn && isBigEvent(state);
    const haste = Math.max(1, this.#queue.length / EASY_QUEUE);
    if (hasMovedOn && haste > 1 && !endsTurn && !isBig) return;

    const animation = this.#show(state, arrived);
    const isTheirs = state.to_move !== null && state.to_move !== state.seat;
    // A player knows what they have just done, but needs a moment for anyone else's turn.
    const turnMs = state.scene?.grid ? TURN_MS : CARD_MS;
    const needed = isBig ? BIG_EVENT_MS : endsTurn && !isMyTurn(before) ? turnMs : 0;
    const pause = Math.max(animation, isTheirs ? needed : 0);
    this.#shown = state;
    if (hasMovedOn || pause) this.#shownAt = performance.now();
    this.#showFor = pause && Math.max(pause / haste, isBig ? TURN_MS : BRIEFEST_TURN_MS);
  }

  /** Watching must not use up a player's own clock. */
  #timeToSpare() {
    const { state, arrived } = this.#queue[this.#queue.length - 1];
    const isOnTheClock = state.clocks && isMyTurn(state);
    return isOnTheClock ? arrived + LONGEST_WAIT_ON_THE_CLOCK_MS - performance.now() : Infinity;
  }
}

/** @param {State} state */
export function isMyTurn({ seat, to_move }) {
  return seat !== null && seat === to_move;
}

/** Whether a move takes several face-up cards away. @param {State | null} before @param {State} after */
function clearsCards(before, after) {
  const [were, are] = [before, after].map((state) =>
    (state?.scene?.hands ?? []).flatMap(({ cards }) => cards.map(({ name }) => name)),
  );
  return after.ply > (before?.ply ?? 0) && were.filter((name) => !are.includes(name)).length > 1;
}
