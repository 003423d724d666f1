// Finds the place on the screen where something that floats is least in the way.

const STEP = 6;
const MARGIN = 4;
const CONTROLS =
  "a, button, input, select, summary, textarea, .board, .playing-card, .choices, .toast";
const WORTH_READING = ".clock, .status > *, .warning, .big-event, .next, .qr, #connection";
/** Covering any part of a control is worse than covering all that there is to read. */
const CONTROL_WEIGHT = 1e6;

/**
 * Moves a fixed element off the controls of `within`, unless it is as well placed as can be.
 * Returns whether it is off them all.
 * @param {HTMLElement} element
 * @param {Element} within
 */
export function keepClear(element, within) {
  const obstacles = [
    ...boxes(CONTROLS).map((box) => ({ box, weight: CONTROL_WEIGHT })),
    ...boxes(WORTH_READING).map((box) => ({ box, weight: 1 })),
  ];
  const now = element.getBoundingClientRect();
  const [right, bottom] = [innerWidth - now.width - MARGIN, innerHeight - now.height - MARGIN];
  const places = element.style.top && now.x <= right && now.y <= bottom ? [[now.x, now.y]] : [];
  for (let y = MARGIN; y <= Math.max(MARGIN, bottom); y += STEP) {
    places.push(...[(right + MARGIN) / 2, right, MARGIN].map((x) => [x, y]));
  }
  const costs = places.map(([x, y]) => {
    const place = new DOMRect(x, y, now.width, now.height);
    return obstacles.reduce((sum, { box, weight }) => sum + weight * overlap(place, box), 0);
  });
  const least = Math.min(...costs);
  const [x, y] = places[costs.indexOf(least)];
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return least < CONTROL_WEIGHT;

  /** @param {string} selector */
  function boxes(selector) {
    const others = [...within.querySelectorAll(selector)].filter((it) => !element.contains(it));
    return others.map((other) => other.getBoundingClientRect());
  }
}

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, width) * Math.max(0, height);
}
