// Keeps up with the hub's tournaments, and takes a player to each of their games.

import { Emitter } from "../hub/events.js";
import { keepFresh } from "../hub/refresh.js";
import { goToTable, linkedTable, linkedTournament, tournamentLink } from "../routes.js";
import { attempt, toast } from "../ui/toasts.js";

/** How long a finished game stays in view before the standings take its place. */
const RESULT_MS = 8_000;

/** @type {Map<number, TournamentNews>} */
export const headings = new Map();
/** @type {Emitter<{changed: null}>} */
export const tournamentNews = new Emitter();

/** The hub forgets who follows when a link drops. @param {Hub} hub */
async function askForTournaments(hub) {
  const all = await hub.call("follow_tournaments");
  for (const number of headings.keys()) {
    if (!all.some(({ tournament }) => tournament === number)) headings.delete(number);
  }
  for (const heading of all) hub.emit("tournament", heading);
  tournamentNews.emit("changed", null);
}

/** @param {Hub} hub */
export function followTournaments(hub) {
  const ask = () => hub.isIn && attempt(() => askForTournaments(hub), ["offline"]);
  hub.on("connected", ask);
  hub.on("identity", ask);
  hub.on("tournament", (heading) => {
    const before = headings.get(heading.tournament);
    headings.set(heading.tournament, heading);
    tournamentNews.emit("changed", null);
    lead(heading, before?.table ?? null);
  });
}

/** @param {TournamentNews} heading @param {number | null} lastTable */
function lead({ tournament, table, title }, lastTable) {
  if (table === lastTable) return;
  if (table !== null) {
    const isExpected = linkedTable() === table || linkedTournament() === tournament;
    if (!isExpected) toast(`Your game in ${title} has begun.`);
    return goToTable({ table });
  }
  setTimeout(() => {
    if (linkedTable() === lastTable) location.hash = tournamentLink(tournament);
  }, RESULT_MS);
}

/**
 * Shows a tournament now, and again whenever it changes.
 * @param {Visit} visit
 * @param {number} number
 * @param {(tournament: Tournament) => void} show
 * @param {(load: () => Promise<void>) => Promise<unknown>} [guard] runs each load
 */
export function watchTournament(visit, number, show, guard = (load) => load()) {
  const { hub, signal } = visit;
  const load = () =>
    guard(async () => {
      const tournament = await hub.call("tournament", { tournament: number });
      if (!signal.aborted) show(tournament);
    });
  keepFresh(visit, load);
  const reload = () => attempt(load, ["offline"]);
  hub.on("tournament", ({ tournament }) => tournament === number && reload(), signal);
}
