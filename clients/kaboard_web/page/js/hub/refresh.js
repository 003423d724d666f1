// Keeps a view's data fresh for as long as the view is shown.

import { attempt } from "../ui/toasts.js";

/**
 * Loads now and after every reconnection, and with `every`, also that many milliseconds apart.
 * @param {Visit} visit
 * @param {() => Promise<unknown>} load
 * @param {number} [every]
 */
export async function keepFresh({ hub, signal }, load, every) {
  while (!signal.aborted) {
    // Listening starts first, since the link may drop and return while a load is under way.
    const due = hub.next("connected", every);
    // The banner already says when the hub is out of reach.
    await attempt(load, ["offline"]);
    await due;
  }
}
