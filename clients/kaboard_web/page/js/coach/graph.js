// One seat's winning chances over a game, as a picture that can be tapped.

import { svg } from "../ui/dom.js";

const WIDTH = 300;
const HEIGHT = 100;

/**
 * Returns the picture, and a function that marks the move on show.
 * @param {Review} review
 * @param {number} seat
 * @param {string} label
 * @param {(ply: number) => void} pick
 */
export function chancesGraph({ chances, exact, turning_point }, seat, label, pick) {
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

  const cursor = svg("path", { class: "cursor" });
  const element = svg("svg", {
    class: "chances",
    viewBox: `-6 -6 ${WIDTH + 12} ${HEIGHT + 12}`,
    role: "img",
    "aria-label": label,
  });
  element.append(
    svg("rect", { class: "paper", width: WIDTH, height: HEIGHT }),
    svg("polygon", {
      class: "area",
      points: `0,${HEIGHT} ${plies.map(point).join(" ")} ${WIDTH},${HEIGHT}`,
    }),
    svg("path", { class: "even", d: `M0,${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "estimated", d: stretches(false) }),
    svg("path", { class: "proved", d: stretches(true) }),
    cursor,
  );
  if (turning_point !== null) {
    const centre = { cx: x(turning_point), cy: y(turning_point) };
    element.append(svg("circle", { class: "turning", r: 5, ...centre }));
  }
  element.addEventListener("click", (event) => {
    const { left, width } = element.getBoundingClientRect();
    const across = (((event.clientX - left) / width) * (WIDTH + 12) - 6) / WIDTH;
    pick(Math.round(Math.min(Math.max(across, 0), 1) * (chances.length - 1)));
  });
  const mark = (/** @type {number} */ ply) => cursor.setAttribute("d", `M${x(ply)},0V${HEIGHT}`);
  return { element, mark };
}
