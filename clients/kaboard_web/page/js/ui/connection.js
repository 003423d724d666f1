// Says when the hub is out of reach, and looks for it as soon as there is reason to.

import { button } from "./controls.js";
import { byId, drawer, h } from "./dom.js";
import { clearToasts } from "./toasts.js";
import { sentence } from "./words.js";

/** @type {number | null} */
let cutOffAt = null;

/** Like `performance.now`, but it stands still while the page has no news of the hub. */
export function hubTime() {
  return cutOffAt ?? performance.now();
}

/** @param {Hub} hub */
export function showConnection(hub) {
  const show = drawer(
    byId("connection"),
    (/** @type {{text: string, back?: boolean}} */ banner) => [
      banner.text && h("p", {}, banner.text),
      banner.back && button("Carry on here", () => hub.comeBack()),
    ],
  );
  /** @param {string} text @param {boolean} [back] */
  function cutOff(text, back) {
    cutOffAt ??= performance.now();
    show({ text, back });
  }
  hub.on("unreachable", () => cutOff("The hub is out of reach. Trying again…"));
  hub.on("dismissed", (reason) => cutOff(sentence(reason), true));
  hub.on("answering", () => {
    cutOffAt = null;
    show({ text: "" });
  });
  // What was said as the hub went away, such as that it is stopping, no longer holds.
  hub.on("connected", clearToasts);

  const nudge = () => hub.emit("nudged", null);
  document.addEventListener("visibilitychange", nudge);
  for (const event of ["online", "offline", "pageshow"]) addEventListener(event, nudge);
}
