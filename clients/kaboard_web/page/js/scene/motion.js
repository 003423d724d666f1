// Ripples, slides and shakes. The scene says what changed and in which order; css/motion.css draws it.

import { h } from "./dom.js";

const LONGEST_STEP_MS = 130;
const LONGEST_RIPPLE_MS = 1200;
const FLIP_MS = 360;
const SLIDE_MS = 240;
const SHAKE_MS = 700;
const TUMBLE_MS = 600;
const CONFETTI_PIECES = 60;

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
 * Redraws a board. A kind of piece that left one cell and came to one other slides between them.
 * @param {HTMLElement} board
 * @param {() => void} redraw
 */
export function slidePieces(board, redraw) {
  const before = pieces(board);
  redraw();
  const after = pieces(board);
  const [gone, come] = [missing(before, after), missing(after, before)];
  for (const to of come) {
    const alike = (/** @type {typeof to} */ other) => other.identity === to.identity;
    const [from, ...others] = gone.filter(alike);
    if (!from || others.length > 0 || come.filter(alike).length > 1) continue;
    const [left, top] = [
      from.cell.offsetLeft - to.cell.offsetLeft,
      from.cell.offsetTop - to.cell.offsetTop,
    ];
    const path = { transform: [`translate(${left}px, ${top}px)`, "none"], zIndex: [5, 5] };
    to.element.animate(path, { duration: SLIDE_MS, easing: "ease-out" });
  }
}

/** @param {HTMLElement} board */
function pieces(board) {
  const elements = [...board.querySelectorAll(".face:not(.leaving) [data-identity]:not(.carried)")];
  return elements.map((element) => ({
    element,
    identity: element.getAttribute("data-identity"),
    cell: /** @type {HTMLElement} */ (element.closest(".cell")),
  }));
}

/** @param {ReturnType<typeof pieces>} these @param {ReturnType<typeof pieces>} those */
function missing(these, those) {
  const key = (/** @type {(typeof these)[number]} */ { identity, cell }) =>
    `${cell.dataset.cell} ${identity}`;
  const present = new Set(those.map(key));
  return these.filter((piece) => !present.has(key(piece)));
}

/** A blast is seen even if it changes no cell. @param {HTMLElement} board */
export function shake(board) {
  if (!mayMove()) return;
  const translate = ["0", "-6px 4px", "6px -4px", "-5px -3px", "4px 3px", "-2px 1px", "0"];
  const glow = ["0 0 2rem 0.7rem #ff7a2f", "0 0 0 0 #ff7a2f00"];
  board.animate({ translate, boxShadow: glow }, { duration: SHAKE_MS, easing: "ease-out" });
}

/** @param {Element} die @param {number} index neighbours spin opposite ways */
export function tumble(die, index) {
  if (!mayMove()) return;
  const rotate = [`${index % 2 ? 2 : -2}turn`, "0turn"];
  die.animate({ rotate, scale: [0.4, 1.7, 1] }, { duration: TUMBLE_MS, easing: "ease-out" });
}

export function throwConfetti() {
  if (!mayMove()) return;
  const scraps = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const scrap = h("span", { "data-role": `seat${index % 4}` });
    for (const dial of ["--across", "--late", "--sway"]) {
      scrap.style.setProperty(dial, String(Math.random()));
    }
    return scrap;
  });
  const cloud = h("div", { class: "confetti", "aria-hidden": "true" }, scraps);
  document.body.append(cloud);
  Promise.allSettled(cloud.getAnimations({ subtree: true }).map((fall) => fall.finished)).then(() =>
    cloud.remove(),
  );
}
