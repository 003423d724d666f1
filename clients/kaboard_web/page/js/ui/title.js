// The tab's title: where the person is, after the number of things that wait for them.

let place = "kaboard";
let waiting = 0;

/** @param {string} text */
export function setTitle(text) {
  place = text;
  show();
}

/** @param {number} count */
export function countInTitle(count) {
  waiting = count;
  show();
}

function show() {
  document.title = waiting ? `(${waiting}) ${place}` : place;
}
