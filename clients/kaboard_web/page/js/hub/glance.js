import { keepFresh } from "./refresh.js";

/** How many views follow the lobby: the next one starts before the last one's call has gone. */
let following = 0;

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
  following++;
  hub.on("lobby", (changes) => glance && take({ ...glance, ...changes }), signal);
  keepFresh(visit, async () => take(await hub.call("lobby", { follow: true })));
  signal.addEventListener("abort", () => {
    // If it fails, the link is down and nothing is followed anyway.
    if (--following === 0) hub.call("lobby").catch(() => {});
  });
}
