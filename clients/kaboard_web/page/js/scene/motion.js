// Ripples and slides. The scene says what changed and in which order; css/motion.css draws it.

import { h } from "../ui/dom.js";

const LONGEST_STEP_MS = 130;
const LONGEST_RIPPLE_MS = 1200;
const FLIP_MS = 360;
const SLIDE_MS = 240;

export function mayMove() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * When each cell starts to turn over, in milliseconds, and when the last one has finished.
 * @param {string[][]} waves
 */
export function timetable(waves) {
  const step = Math.min(LONGEST_STEP_MS, LONGEST_RIPPLE_MS / waves.length);
  const starts = new Map(waves.flatMap((wave, index) => wave.map((name) => [name, index * step])));
  return { starts, duration: (waves.length && (waves.length - 1) * step) + FLIP_MS };
}

/**
 * Keeps a cell's old face up until the wave arrives, then turns it over to the new one.
 * @param {HTMLElement} cell already showing its new face
 * @param {HTMLElement} oldFace
 * @param {number} start
 * @param {boolean} withFlash
 */
export function turnOver(cell, oldFace, start, withFlash) {
  cell.style.setProperty("--start", `${start}ms`);
  cell.style.setProperty("--flip", `${FLIP_MS}ms`);
  cell.firstElementChild?.classList.add("arriving");
  oldFace.className = "face leaving";
  const flash = h("span", { class: start === 0 ? "flash shockwave" : "flash" });
  for (const passing of withFlash ? [oldFace, flash] : [oldFace]) {
    passing.addEventListener("animationend", () => passing.remove());
    cell.append(passing);
  }
}

/**
 * Redraws a board, and slides each one-of-a-kind piece from where it stood before.
 * @param {HTMLElement} board
 * @param {() => void} redraw
 */
export function slidePieces(board, redraw) {
  const before = uniqueMarks(board);
  redraw();
  for (const [identity, { mark, box }] of uniqueMarks(board)) {
    const from = before.get(identity)?.box;
    if (!from || (from.x === box.x && from.y === box.y)) continue;
    const transform = [`translate(${from.x - box.x}px, ${from.y - box.y}px)`, "none"];
    mark.animate({ transform }, { duration: SLIDE_MS, easing: "ease-out" });
  }
}

/** @param {HTMLElement} board */
function uniqueMarks(board) {
  const marks = [...board.querySelectorAll(".face:not(.leaving, .arriving) .mark[data-identity]")];
  const identities = marks.map((mark) => mark.getAttribute("data-identity"));
  const unique = new Map();
  identities.forEach((identity, index) => {
    if (identities.indexOf(identity) !== identities.lastIndexOf(identity)) return;
    unique.set(identity, { mark: marks[index], box: marks[index].getBoundingClientRect() });
  });
  return unique;
}

const CONFETTI_PIECES = 60;

export function throwConfetti() {
  if (!mayMove()) return;
  const pieces = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const scrap = h("span", { "data-role": `seat${index % 4}` });
    for (const dial of ["--across", "--late", "--sway"]) {
      scrap.style.setProperty(dial, String(Math.random()));
    }
    return scrap;
  });
  const cloud = h("div", { class: "confetti", "aria-hidden": "true" }, pieces);
  document.body.append(cloud);
  Promise.allSettled(cloud.getAnimations({ subtree: true }).map((fall) => fall.finished)).then(() =>
    cloud.remove(),
  );
}
