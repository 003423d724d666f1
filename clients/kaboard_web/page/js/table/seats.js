// Who sits where, whose turn it is, and the clocks.

import { symbol } from "../scene/panels.js";
import { hubTime } from "../ui/connection.js";
import { drawer, h } from "../ui/dom.js";
import { minutesAndSeconds, playerName, seatName, shownName } from "../ui/words.js";
import { seatFacts } from "./fairness.js";
import { isMoving, standing } from "./standings.js";

const TICK_MS = 200;
const HURRY_MS = 20_000;

export class Seats {
  element = h("ul", { class: "seats", "aria-label": "Players" });
  #draw = drawer(this.element, (/** @type {ReturnType<typeof describe>} */ seats) =>
    seats.map(drawSeat),
  );
  #tick = () => {};
  /** @type {string[]} what the game calls its seats, such as White and Black */
  names = [];

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {State} state @param {number} arrived when its clocks were right */
  show(state, arrived) {
    this.#draw(describe(state, this.names));
    this.#tick = () =>
      this.element.querySelectorAll(".clock").forEach((clock, seat) => {
        const spent = isMoving(state, seat) && !state.paused ? Math.max(0, hubTime() - arrived) : 0;
        const left = Math.max(0, (state.clocks?.[seat] ?? 0) - spent);
        const text = minutesAndSeconds(Math.ceil(left / 1000));
        if (clock.textContent !== text) clock.textContent = text;
        clock.classList.toggle("hurry", left < HURRY_MS);
      });
    this.#tick();
  }
}

/** @param {State} state @param {string[]} sides */
function describe(state, sides) {
  return state.players.map((player, seat) => ({
    name: player
      ? seatName(state.players, seat)
      : shownName(state.reserved[seat] ?? playerName(null)),
    game: state.game,
    token: token(state.scene ?? null, seat),
    note: [sides[seat], standing(state, seat) || note(state, seat), ...seatFacts(state, seat)]
      .filter(Boolean)
      .join(" · "),
    active: isMoving(state, seat),
    free: !player,
    timed: state.clocks !== null,
  }));
}

/**
 * How a seat appears on the board, with the legend's picture for it if there is one.
 * @param {Scene | null} scene
 * @param {number} seat
 */
function token(scene, seat) {
  const label = scene?.seats[seat] ?? String(seat + 1);
  const role = /** @type {Item["role"]} */ (`seat${seat % 8}`);
  const entry = scene?.legend.find((item) => item.role === role && item.label === label);
  return { label, role, pictures: entry?.pictures.slice(0, 1) ?? [] };
}

/** @param {State} state @param {number} seat */
function note({ players, reserved, result, status, seat: mine }, seat) {
  const player = players[seat];
  if (!player) return reserved[seat] ? "invited" : "";
  if (result?.winners.includes(seat)) return "winner";
  if (seat === mine) return "you";
  return status === "playing" && player.kind !== "computer" && !player.connected ? "away" : "";
}

/** @param {ReturnType<typeof describe>[number]} seat */
function drawSeat({ name, game, token, note, active, free, timed }) {
  return h(
    "li",
    {
      class: free ? "seat free" : "seat",
      "data-role": token.role,
      "aria-current": active && "true",
    },
    symbol(game, token),
    h("span", { class: "who" }, h("b", {}, name), " ", note && h("small", {}, note)),
    timed && h("span", { class: "clock", role: "timer" }),
  );
}
