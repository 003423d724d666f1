import { keepFresh } from "../hub/refresh.js";
import { HubError } from "../hub/socket.js";
import { Pacer } from "./pacer.js";

/**
 * Shows each state of a table at a pace that can be watched.
 * @param {Visit} visit
 * @param {number} table
 * @param {(state: State, arrived: number) => number} show
 * @param {(reason: string) => void} refused
 */
export function follow(visit, table, show, refused) {
  const { hub, signal } = visit;
  const pacer = new Pacer(show, signal);

  hub.on("state", (state) => state.table === table && pacer.add(state), signal);

  keepFresh(visit, async () => {
    try {
      pacer.add(await hub.call("watch", { table }));
    } catch (error) {
      if (!(error instanceof HubError) || error.code === "offline") throw error;
      refused(error.message);
    }
  });

  // If this fails, the watch has ended anyway.
  signal.addEventListener("abort", () => hub.call("unwatch", { table }).catch(() => {}));
}
