// Fits what is in a box to the box, without ever cutting a name.

const PAGE_MS = 8_000;
const STEPS = 6;
/** Sizes of type, as shares of the window's height. The least can be read from the back row. */
const [SMALLEST, LARGEST] = [0.022, 0.042];

/**
 * Gives a box the largest type in which all of it fits. If the smallest is too large, its
 * `data-row` elements take turns, a page at a time: call this every second to turn them.
 * @param {HTMLElement} box
 */
export function fit(box) {
  const rows = /** @type {HTMLElement[]} */ ([...box.querySelectorAll("[data-row]")]);
  for (const row of rows) row.hidden = false;
  box.dataset.page = "";
  /** @param {number} size */
  function fitsAt(size) {
    box.style.fontSize = `${size * innerHeight}px`;
    return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
  }

  // A name is broken in the middle of a word only if smaller type wouldn't keep it whole.
  box.classList.remove("crowded");
  if (!fitsAt(SMALLEST)) {
    box.classList.toggle("crowded", box.scrollWidth > box.clientWidth);
    return turnPages(box, rows);
  }
  let [fitting, tooLarge] = [SMALLEST, LARGEST];
  for (let step = 0; step < STEPS; step++) {
    const size = (fitting + tooLarge) / 2;
    if (fitsAt(size)) fitting = size;
    else tooLarge = size;
  }
  fitsAt(fitting);
}

/** @param {HTMLElement} box @param {HTMLElement[]} rows */
function turnPages(box, rows) {
  const places = rows.map((row) => row.getBoundingClientRect());
  const bottom = box.getBoundingClientRect().bottom;
  const room = bottom - Number.parseFloat(getComputedStyle(box).paddingBottom) - places[0]?.top;
  let [pages, pageTop] = [1, places[0]?.top];
  const pageOfRow = places.map((place) => {
    if (place.bottom - pageTop > room) [pages, pageTop] = [pages + 1, place.top];
    return pages;
  });
  const page = (Math.floor(performance.now() / PAGE_MS) % pages) + 1;
  for (const [index, row] of rows.entries()) row.hidden = pageOfRow[index] !== page;
  if (pages > 1) box.dataset.page = `Page ${page} of ${pages}`;
}
