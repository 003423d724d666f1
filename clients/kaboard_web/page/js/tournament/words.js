// Turns a tournament into phrases.

import { h } from "../ui/dom.js";
import { minutesAndSeconds, quantity, shownName } from "../ui/words.js";

export const FORMATS = {
  swiss: "Swiss",
  round_robin: "Round robin",
  rolling: "Rolling",
};

/** Points as a scoreboard has them, such as 2½. @param {number} value */
export function score(value) {
  const fraction = ["", "¼", "½", "¾"][(value % 1) * 4] ?? "";
  return `${Math.floor(value) || (fraction ? "" : 0)}${fraction}`;
}

/** @param {{name: string, kind: string}} entrant */
export function entrantName({ name, kind }) {
  return [h("bdi", {}, shownName(name)), kind !== "human" && h("small", {}, ` ${kind}`)];
}

/** @param {TournamentHeading} tournament */
export function progress({ status, format, round, rounds, paused }) {
  if (status === "open") {
    return rounds ? `${quantity(rounds, "round")}, not started yet` : "Not started yet";
  }
  if (status === "over") return "Finished";
  if (paused) return "Paused";
  if (format === "rolling" || round === 0) return "Under way";
  return rounds ? `Round ${round} of ${rounds}` : `Round ${round}`;
}

/** @param {Pairing} pairing */
export function outcome({ points, forfeit, corrected }) {
  if (!points) return "playing";
  const note = corrected ? " corrected" : forfeit ? " forfeit" : "";
  return points.map(score).join("–") + note;
}

/**
 * Minutes and seconds, counting down until the element leaves the page.
 * @param {number} seconds
 * @param {boolean} [running]
 */
function countdown(seconds, running = true) {
  const end = performance.now() + seconds * 1000;
  const element = h("b", { role: "timer" });
  function show() {
    const left = Math.max(0, Math.round((end - performance.now()) / 1000));
    element.textContent = minutesAndSeconds(left);
    if (running && left) setTimeout(() => element.isConnected && show(), 500);
  }
  show();
  return element;
}

/** @param {Pick<Tournament, "next_round_in" | "seconds_left" | "paused">} tournament */
export function timing({ next_round_in, seconds_left, paused }) {
  if (next_round_in !== null) return ["Next round in ", countdown(next_round_in)];
  return seconds_left !== null && [countdown(seconds_left, !paused), " left"];
}
