// Keeps the second half of a double tap from landing on what the first half brought up.

const QUICK_MS = 350;
const NEAR_PIXELS = 48;
const CONTROLS = "a, button, summary, .cell";

/** A quick second tap near the first counts only on what was there already, as it was. */
export function guardAgainstDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0 };
  /** @type {Map<Element, {box: DOMRect, face: string}>} the controls near the first tap */
  let before = new Map();

  /** @param {MouseEvent} event */
  function check(event) {
    if (event.detail === 0) return; // the keyboard, or a screen reader
    const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    const isSecond =
      tap.at - last.at < QUICK_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR_PIXELS;
    last = tap;
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    const seen = control && before.get(control);
    if (!isSecond || !control || (seen && isNear(seen.box, tap) && seen.face === faceOf(control))) {
      before = controlsNear(tap);
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("click", check, { capture: true });
}

/** @param {{x: number, y: number}} tap */
function controlsNear(tap) {
  const near = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    if (isNear(box, tap, NEAR_PIXELS)) near.set(control, { box, face: faceOf(control) });
  }
  return near;
}

/**
 * A square stays in place while the piece on it changes, and a button while its words do.
 * @param {Element} control
 */
function faceOf(control) {
  const face = control.querySelector(".face");
  return face ? new XMLSerializer().serializeToString(face) : (control.textContent ?? "");
}

/** @param {DOMRect} box @param {{x: number, y: number}} point */
function isNear({ left, right, top, bottom }, { x, y }, margin = 4) {
  return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
}
