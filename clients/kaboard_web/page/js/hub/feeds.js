// Keeps what a view shows up to date with the hub, for as long as the view is shown.

import { refreshPictures } from "../scene/faces.js";
import { attempt } from "../ui/toasts.js";

/**
 * Loads now and after every reconnection.
 * @param {Visit} visit
 * @param {() => Promise<unknown>} load
 * @param {...Parameters<Hub["next"]>[0]} events further reasons to load, such as "retract", which
 *   comes when the host bans, renames or erases someone
 */
export async function keepFresh({ hub, signal }, load, ...events) {
  while (!signal.aborted) {
    // Listening starts first, since the link may drop and return while a load is under way.
    const due = Promise.race([hub.next("connected"), ...events.map((name) => hub.next(name))]);
    // The banner already says when the hub is out of reach.
    await attempt(load, ["offline"]);
    await due;
  }
}

/**
 * Shows the lobby now, and again whenever the hub says that it has changed.
 * @param {Visit} visit
 * @param {(lobby: Lobby) => void} show
 */
export function followLobby(visit, show) {
  const { hub, signal } = visit;
  /** @type {Lobby | null} */
  let lobby = null;

  /** @param {Lobby} latest */
  function take(latest) {
    lobby = latest;
    if (!signal.aborted) show(latest);
  }
  hub.on("lobby", (changes) => lobby && take({ ...lobby, ...changes }), signal);
  keepFresh(visit, async () => take(await hub.call("lobby", { follow: true })));
  // Asking without `follow` ends the following. If that fails, the link has ended it.
  signal.addEventListener("abort", () => hub.call("lobby").catch(() => {}));
}

/**
 * Whether any of a table's people is here, if it has people.
 * @param {Listing} table
 */
export function isAttended({ players }) {
  const people = players.filter((player) => player && player.kind !== "computer");
  return people.length === 0 || people.some((person) => person?.connected);
}

/**
 * Keeps up with a designer's edits, on a hub that was started with --reload.
 * @param {Hub} hub
 * @param {() => void} redraw
 */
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
