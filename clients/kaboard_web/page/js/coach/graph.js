// One seat's winning chances over a game, as a picture that can be tapped.

import { html } from "../ui/html.js";

const WIDTH = 300;
const HEIGHT = 100;
const MARGIN = 6;

/**
 * @param {Review} review
 * @param {number} seat
 * @param {string} label
 * @param {number} shown the ply of the position on show
 * @param {(ply: number) => void} pick
 */
export function chancesGraph({ chances, exact, turning_point }, seat, label, shown, pick) {
  const last = Math.max(chances.length - 1, 1);
  const x = (/** @type {number} */ ply) => (WIDTH * ply) / last;
  const y = (/** @type {number} */ ply) => HEIGHT * (1 - chances[ply][seat]);
  const point = (/** @type {number} */ ply) => `${x(ply)},${y(ply)}`;
  const plies = chances.map((_, ply) => ply);
  /** @param {boolean} proved */
  const stretches = (proved) =>
    plies
      .filter((ply) => ply > 0 && (exact[ply - 1] && exact[ply]) === proved)
      .map((ply) => `M${point(ply - 1)}L${point(ply)}`)
      .join("");

  /** @param {MouseEvent & {currentTarget: Element}} event */
  function tap({ currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const across = (((clientX - left) / width) * (WIDTH + 2 * MARGIN) - MARGIN) / WIDTH;
    pick(Math.round(Math.min(Math.max(across, 0), 1) * (chances.length - 1)));
  }
  const box = [-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN].join(" ");
  const turning = turning_point ?? 0;
  return html`<svg class="chances" viewBox=${box} role="img" aria-label=${label} @click=${tap}>
    <rect class="paper" width=${WIDTH} height=${HEIGHT} />
    <polygon class="area" points="0,${HEIGHT} ${plies.map(point).join(" ")} ${WIDTH},${HEIGHT}" />
    <path class="even" d="M0,${HEIGHT / 2}H${WIDTH}" />
    <path class="estimated" d=${stretches(false)} />
    <path class="proved" d=${stretches(true)} />
    <path class="cursor" d="M${x(shown)},0V${HEIGHT}" />
    <circle class="turning" r=${turning_point === null ? 0 : 5} cx=${x(turning)} cy=${y(turning)} />
  </svg>`;
}
