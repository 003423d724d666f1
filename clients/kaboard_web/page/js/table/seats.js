// Who sits where, whose turn it is, the clocks, and what there is to note of each seat.

import { seatSymbol, symbol } from "../scene/panels.js";
import { container, html, render } from "../ui/html.js";
import { play } from "../ui/sound.js";
import { listed, minutesAndSeconds, quantity, seatName } from "../ui/words.js";

const TICK_MS = 200;
const HURRY_SECONDS = 20;
const COUNTDOWN_SECONDS = 10;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const QUITTING = { resigned: "gave up", time: "ran out of time", abandoned: "left" };

export class Seats {
  element = Object.assign(container("ul", "seats"), { ariaLabel: "Players" });
  /** @type {string[]} what the game calls its seats, such as White and Black */
  names = [];
  /** @type {State | null} */
  #state = null;
  #arrived = 0;
  /** @type {number[]} the seconds that each clock shows */
  #clocks = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const timer = setInterval(() => this.#state?.clocks && this.#draw(this.#state), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {State} state @param {number} arrived when its clocks were right */
  show(state, arrived) {
    [this.#state, this.#arrived] = [state, arrived];
    this.#draw(state);
  }

  /** @param {State} state */
  #draw(state) {
    const spent = state.paused || state.expected?.length ? 0 : performance.now() - this.#arrived;
    const clocks = (state.clocks ?? []).map((left, seat) =>
      Math.ceil(Math.max(0, left - (isMoving(state, seat) ? spent : 0)) / 1000),
    );
    const mine = state.seat;
    if (mine !== null && isMoving(state, mine) && clocks[mine] < this.#clocks[mine]) {
      if (clocks[mine] === HURRY_SECONDS || clocks[mine] <= COUNTDOWN_SECONDS) play("tick");
    }
    this.#clocks = clocks;
    render(
      state.players.map((_, seat) => drawSeat(state, seat, this.names[seat], clocks[seat])),
      this.element,
    );
  }
}

/** @param {State} state @param {number} seat @param {string} [side] @param {number} [seconds] */
function drawSeat(state, seat, side, seconds) {
  const { players, reserved, scene, game } = state;
  const name = (!players[seat] && reserved[seat]) || seatName(players, seat);
  const look = seatSymbol(scene, seat);
  const notes = [side, standing(state, seat) || presence(state, seat), ...facts(state, seat)];
  const note = notes.filter(Boolean).join(" · ");
  const clock =
    seconds !== undefined &&
    html`<span class=${seconds <= HURRY_SECONDS ? "clock hurry" : "clock"} role="timer">${minutesAndSeconds(seconds)}</span>`;
  return html`<li class=${players[seat] ? "seat" : "seat free"} data-role=${look.role}
    aria-current=${isMoving(state, seat)}>
    ${symbol(game, look)}
    <span class="who"><b>${name}</b> ${note && html`<small>${note}</small>`}</span>
    ${clock}
  </li>`;
}

/** Whether a seat may move, so that its clock is running. @param {State} state @param {number} seat */
function isMoving({ choosing, to_move }, seat) {
  return choosing ? choosing.includes(seat) : seat === to_move;
}

/**
 * Such as `2nd, 14 points`. Empty unless the game has points, or the seat has chosen.
 * @param {State} state
 * @param {number} seat
 */
function standing({ result, choosing, choice, seat: mine }, seat) {
  if (result?.scores && result.places) {
    const [score, place] = [result.scores[seat], result.places[seat]];
    const rank = result.winners.includes(seat)
      ? "winner"
      : place + SUFFIXES[ORDINALS.select(place)];
    const points = quantity(score, "point");
    return result.winners.length ? `${rank}, ${points}` : points;
  }
  if (!choosing || choosing.includes(seat)) return "";
  return seat === mine && choice ? `you chose ${choice}` : "has chosen";
}

/** @param {State} state @param {number} seat */
function presence({ players, reserved, result, status, seat: mine }, seat) {
  const player = players[seat];
  if (!player) return reserved[seat] ? "invited" : "";
  if (result?.winners.includes(seat)) return "winner";
  if (seat === mine) return "you";
  return status === "playing" && player.kind !== "computer" && !player.connected ? "away" : "";
}

/**
 * What bears on the result besides the moves: partners, hints, ratings and seats given up.
 * @param {State} state
 * @param {number} seat
 */
function facts({ players, teams, hinted, gave_up, result, seat: mine }, seat) {
  const team = teams?.find((side) => side.includes(seat)) ?? [];
  const partners = team.filter((other) => other !== seat && players[other]);
  const quitter = gave_up?.find((one) => one.seat === seat);
  const change = result?.ratings[seat] ?? null;
  return [
    mine !== null && partners.includes(mine)
      ? "your partner"
      : partners.length > 0 && `with ${listed(partners.map((other) => seatName(players, other)))}`,
    quitter && `for ${quitter.name}, who ${QUITTING[quitter.reason ?? "resigned"]}`,
    hinted?.includes(seat) && "had a hint",
    change !== null && `rating ${change < 0 ? "−" : "+"}${Math.abs(change)}`,
  ];
}
