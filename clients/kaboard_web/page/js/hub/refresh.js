// Keeps a view's data fresh for as long as the view is shown.

import { attempt } from "../ui/toasts.js";

/**
 * Loads now and after every reconnection.
 * @param {Visit} visit
 * @param {() => Promise<unknown>} load
 */
export async function keepFresh({ hub, signal }, load) {
  while (!signal.aborted) {
    // Listening starts first, since the link may drop and return while a load is under way.
    const due = hub.next("connected");
    // The banner already says when the hub is out of reach.
    await attempt(load, ["offline"]);
    await due;
  }
}
