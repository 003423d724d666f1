// Keeps up with a designer's edits, on a hub that was started with --reload.

import { refreshPictures } from "../scene/faces.js";
import { attempt } from "../ui/toasts.js";

/** @param {Hub} hub @param {() => void} redraw */
export function followReloads(hub, redraw) {
  hub.on("notice", ({ reloaded }) => {
    if (!reloaded) return;
    attempt(async () => {
      hub.games = await hub.call("games");
      refreshPictures();
      redraw();
    });
  });
}
