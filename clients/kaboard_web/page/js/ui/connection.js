// Says when the hub is out of reach, and looks for it as soon as there is reason to.

import { button } from "./controls.js";
import { byId, drawer, h } from "./dom.js";
import { sentence } from "./words.js";

/** @param {Hub} hub */
export function showConnection(hub) {
  const show = drawer(
    byId("connection"),
    (/** @type {{text: string, back?: boolean}} */ banner) => [
      banner.text && h("p", {}, banner.text),
      banner.back && button("Carry on here", () => hub.comeBack()),
    ],
  );
  hub.on("connected", () => show({ text: "" }));
  hub.on("unreachable", () => show({ text: "The hub is out of reach. Trying again…" }));
  hub.on("dismissed", (reason) => show({ text: sentence(reason), back: true }));

  const nudge = () => hub.emit("nudged", null);
  document.addEventListener("visibilitychange", nudge);
  for (const event of ["online", "offline", "pageshow"]) addEventListener(event, nudge);
}
