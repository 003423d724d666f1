import { keepFresh } from "./refresh.js";

/**
 * Shows the lobby now, and again whenever the hub says that it has changed.
 * @param {Visit} visit
 * @param {(glance: Glance) => void} show
 */
export function followLobby(visit, show) {
  const { hub, signal } = visit;
  /** @type {Glance | null} */
  let glance = null;

  /** @param {Glance} latest */
  function take(latest) {
    glance = latest;
    if (!signal.aborted) show(latest);
  }
  hub.on("lobby", (changes) => glance && take({ ...glance, ...changes }), signal);
  keepFresh(visit, async () => take(await hub.call("lobby", { follow: true })));
  // Asking without `follow` ends the following. If that fails, the link has ended it.
  signal.addEventListener("abort", () => hub.call("lobby").catch(() => {}));
}
