// Turns a tournament into phrases.

import { html } from "../ui/html.js";
import { minutesAndSeconds, quantity } from "../ui/words.js";

const TICK_MS = 250;

export const FORMATS = {
  swiss: "Swiss",
  round_robin: "Round robin",
  rolling: "Rolling",
  ladder: "Ladder of bots",
};

/** Whether everyone is paired at once. @param {Pick<Tournament, "format">} tournament */
export function hasRounds({ format }) {
  return format === "swiss" || format === "round_robin";
}

/** Points as a scoreboard has them, such as 2½. @param {number} value */
export function score(value) {
  const fraction = ["", "¼", "½", "¾"][(value % 1) * 4] ?? "";
  return `${Math.floor(value) || (fraction ? "" : 0)}${fraction}`;
}

/** @param {Standing} entrant */
export function entrantName({ name, kind, rating }) {
  const usualKind = rating === undefined ? "human" : "bot";
  return html`<bdi>${name}</bdi>${kind !== usualKind && html` <small>${kind}</small>`}`;
}

/** @param {TournamentHeading} tournament */
export function progress(tournament) {
  const { status, round, rounds, paused } = tournament;
  if (status === "open") {
    return rounds ? `${quantity(rounds, "round")}, not started yet` : "Not started yet";
  }
  if (status === "over") return "Finished";
  if (paused) return "Paused";
  if (!hasRounds(tournament) || round === 0) return "Under way";
  return rounds ? `Round ${round} of ${rounds}` : `Round ${round}`;
}

/** @param {Pairing} pairing @param {boolean} paused */
export function outcome({ players, points, forfeit, corrected }, paused) {
  if (!points) return paused ? "paused" : "playing";
  if (players.length === 1) return `bye, ${score(points[0])}`;
  const note = corrected ? " corrected" : forfeit ? " forfeit" : "";
  return points.map(score).join("–") + note;
}

/** How far it has come, and when the next thing happens. */
/** @param {import("./follow.js").Watched} tournament */
export function progressAndTime(tournament) {
  const { next_round_in, seconds_left, paused, arrived } = tournament;
  const state = progress(tournament);
  if (next_round_in !== null) {
    return html`${state} · Next round in ${countdown(next_round_in, arrived)}`;
  }
  if (seconds_left === null) return state;
  const left = paused
    ? minutesAndSeconds(Math.round(seconds_left))
    : countdown(seconds_left, arrived);
  return html`${state} · ${left} left`;
}

/** @param {number} seconds @param {number} arrived when that many were left */
export function countdown(seconds, arrived) {
  return html`<count-down role="timer" .until=${arrived + seconds * 1000}></count-down>`;
}

/** Minutes and seconds that count down by themselves, so that no view is redrawn for them. */
class Countdown extends HTMLElement {
  /** A reading of `performance.now`. */
  until = 0;
  #timer = 0;

  connectedCallback() {
    this.#show();
    this.#timer = setInterval(() => this.#show(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #show() {
    const left = Math.max(0, Math.round((this.until - performance.now()) / 1000));
    this.textContent = minutesAndSeconds(left);
  }
}
customElements.define("count-down", Countdown);

/** At a tournament's table, until both have moved. @param {State} state @param {number} arrived */
export function timeToStart({ start_within, seat, to_move }, arrived) {
  if (start_within === undefined) return null;
  const time = countdown(start_within, arrived);
  return seat !== null && seat === to_move
    ? html`<p class="warning">Make your first move within ${time}.</p>`
    : html`<p>Time left for a first move: ${time}</p>`;
}
