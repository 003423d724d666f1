// Keeps up with the hub's tournaments, and takes a player to each of their games.

import { Emitter } from "../hub/events.js";
import { keepFresh } from "../hub/feeds.js";
import { goToTable, linkedTable, linkedTournament, tournamentLink } from "../routes.js";
import { attempt, onRefusal, toast } from "../ui/toasts.js";
import { quantity } from "../ui/words.js";

/** How long a finished game stays in view before the standings take its place. */
const RESULT_MS = 8_000;

/** A tournament, with the time at which its countdowns were right. */
/** @typedef {Tournament & {arrived: number}} Watched */

/** @type {Map<number, TournamentNews>} */
export const headings = new Map();
/** @type {Emitter<{changed: null}>} */
export const tournamentNews = new Emitter();

/** @param {Hub} hub */
export function followTournaments(hub) {
  const ask = () => hub.isIn && attempt(() => askForTournaments(hub), ["offline"]);
  hub.on("connected", ask);
  hub.on("identity", ask);
  hub.on("tournament", (heading) => {
    const before = headings.get(heading.tournament);
    if (heading.deleted) headings.delete(heading.tournament);
    else headings.set(heading.tournament, heading);
    tournamentNews.emit("changed", null);
    lead(hub, heading, before);
  });
}

/** The hub forgets who follows when a link drops. @param {Hub} hub */
async function askForTournaments(hub) {
  const all = await hub.call("follow_tournaments", { every_result: false });
  for (const number of headings.keys()) {
    if (!all.some(({ tournament }) => tournament === number)) headings.delete(number);
  }
  for (const heading of all) hub.emit("tournament", heading);
  tournamentNews.emit("changed", null);
}

/**
 * Takes a player to their game when its clock starts, and to the standings after it.
 * @param {Hub} hub
 * @param {TournamentNews} news
 * @param {TournamentNews} [before]
 */
function lead(hub, { tournament, table, title, paused, deleted }, before) {
  const lastTable = before?.table ?? null;
  if (deleted) return;
  if (table !== null) {
    if (paused || (table === lastTable && !before?.paused)) return;
    const isExpected = linkedTable() === table || linkedTournament() === tournament;
    if (!isExpected) toast(`Your game in ${title} is on.`);
    goToTable({ table });
  } else if (lastTable !== null) {
    attempt(() => tellOfSecondGame(hub, tournament, lastTable), ["offline", "not_found"]);
    setTimeout(() => {
      if (linkedTable() === lastTable) location.hash = tournamentLink(tournament);
    }, RESULT_MS);
  }
}

/**
 * A match's second game begins while the first is still in view.
 * @param {Hub} hub
 * @param {number} tournament
 * @param {number} finishedTable
 */
async function tellOfSecondGame(hub, tournament, finishedTable) {
  const { second_games } = await hub.call("tournament", { tournament, latest: true });
  const me = hub.me?.name ?? "";
  const game = second_games.find(({ players }) => players.includes(me));
  if (!game || linkedTable() !== finishedTable) return;
  const opponent = game.players.find((name) => name !== me);
  const when = game.seconds ? `in ${quantity(Math.ceil(game.seconds), "second")}` : "next";
  toast(`Game 2 of 2, against ${opponent}, begins ${when}.`);
}

/**
 * Shows a tournament now, with its latest pairings, and again whenever it changes.
 * @param {Visit} visit
 * @param {number} number
 * @param {(tournament: Watched) => void} show
 * @param {(reason: string) => void} [gone] is called if there is no such tournament
 */
export function watchTournament(visit, number, show, gone) {
  const { hub, signal } = visit;
  /** @type {Tournament | null} */
  let latest = null;
  /** @param {Tournament} tournament */
  function update(tournament) {
    latest = tournament;
    if (!signal.aborted) show({ ...tournament, arrived: performance.now() });
  }
  /** @param {TournamentChanges} changes */
  function apply(changes) {
    if (!latest || changes.tournament !== number) return;
    if (changes.deleted) return gone?.("The host has deleted this tournament.");
    const standings = patched(latest.standings, changes.standings);
    update({ ...changes, standings, pairings: patched(latest.pairings, changes.pairings) });
  }
  keepFresh(visit, () =>
    onRefusal(
      async () => update(await hub.call("watch_tournament", { tournament: number })),
      (reason, code) => code !== "offline" && gone?.(reason),
    ),
  );
  hub.on("tournament_changes", apply, signal);
  signal.addEventListener("abort", () => {
    attempt(() => hub.call("unwatch_tournament"), ["offline", "not_logged_in"]);
  });
}

/** @template {{id: number}} Row @param {Row[]} rows @param {ListChanges} changes */
function patched(rows, changes) {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const order = changes.order ?? [...byId.keys()];
  for (const row of /** @type {Row[]} */ (changes.rows)) {
    byId.set(row.id, { ...byId.get(row.id), ...row });
  }
  return order.flatMap((id) => byId.get(id) ?? []);
}
