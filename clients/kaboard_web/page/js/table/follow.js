import { keepFresh } from "../hub/feeds.js";
import { HubError } from "../hub/socket.js";
import { noteLeaving, noteTurnOnShow } from "../ui/inbox.js";
import { isMyTurn, Pacer } from "./pacer.js";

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

  /** @param {State} state */
  function receive(state) {
    if (!signal.aborted) noteTurnOnShow(isMyTurn(state));
    pacer.add(state);
  }

  hub.on("state", (state) => state.table === table && receive(state), signal);

  keepFresh(visit, async () => {
    try {
      receive(await hub.call("watch", { table }));
    } catch (error) {
      if (!(error instanceof HubError) || error.code === "offline") throw error;
      refused(error.message);
    }
  });

  signal.addEventListener("abort", () => noteLeaving(table));
  // If this fails, the watch has ended anyway.
  signal.addEventListener("abort", () => hub.call("unwatch", { table }).catch(() => {}));
}
