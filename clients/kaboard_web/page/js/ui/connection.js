// Says when the hub is out of reach, and looks for it as soon as there is reason to.

import { byId, html, render } from "./html.js";
import { clearToasts } from "./toasts.js";
import { button } from "./widgets.js";
import { sentence } from "./words.js";

/** @param {Hub} hub @param {() => unknown} signOut */
export function showConnection(hub, signOut) {
  const banner = byId("connection");
  /** @param {string} text @param {Child} [action] */
  function show(text, action) {
    // The clocks tick on, as the hub's own do unless it is the hub that has stopped.
    const isTimed = document.querySelector(".my-turn .clock");
    const news = html`<p>${text}${isTimed && " Your clock may still be running."}</p>`;
    render(html`${news}${action}${hub.me && button("Sign out", signOut)}`, banner);
  }
  const comeBack = button("Carry on here", () => hub.comeBack());
  hub.on("unreachable", () => show("No connection. Trying again…"));
  hub.on("dismissed", (reason) => show(sentence(reason), comeBack));
  hub.on("answering", () => render(null, banner));
  // What was said as the hub went away, such as that it is stopping, no longer holds.
  hub.on("connected", clearToasts);

  const nudge = () => hub.emit("nudged", null);
  document.addEventListener("visibilitychange", nudge);
  for (const event of ["online", "offline", "pageshow"]) addEventListener(event, nudge);
}
