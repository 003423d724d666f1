// A tournament on the projector: the pairings and the standings, and at the end a podium.

import { keepFresh } from "../hub/feeds.js";
import { watchTournament } from "../tournament/follow.js";
import { ladderColumns } from "../tournament/ladder.js";
import { pairingList, topFirst } from "../tournament/pairings.js";
import { decidingTieBreaks, POINTS, podium, standingsTable } from "../tournament/standings.js";
import { hasRounds, progressAndTime } from "../tournament/words.js";
import { html } from "../ui/html.js";

const LATEST_GAMES = 12;

/** @typedef {import("../tournament/follow.js").Watched} Watched */

/**
 * Shows whichever tournament the hub picks for the projector, or null for none.
 * @param {Visit} visit
 * @param {(tournament: Watched | null) => void} show
 */
export function followProjector(visit, show) {
  const { hub, signal } = visit;
  let watching = new AbortController();
  /** @type {number | null} */
  let shown = null;
  /** @param {Projection} projection */
  function turnTo({ tournament }) {
    if (tournament === shown) return;
    shown = tournament;
    watching.abort();
    watching = new AbortController();
    if (tournament === null) show(null);
    else watchTournament({ hub, signal: watching.signal }, tournament, show, () => show(null));
  }
  keepFresh(visit, async () => turnTo(await hub.call("follow_projector")));
  hub.on("projector", turnTo, signal);
  signal.addEventListener("abort", () => watching.abort());
}

/** The games under way, those of the leaders first. @param {Tournament} tournament */
export function topBoards(tournament) {
  const { game } = tournament;
  return topFirst(tournament).flatMap(({ table, points }) =>
    table === null || points ? [] : [{ table, game }],
  );
}

/** Each `.fitted` box in it needs `fit`. @param {Watched} watched */
export function tournamentPanel(watched) {
  const tournament = withoutTheRemoved(watched);
  return html`<section class="event">
    <header>
      <h2><bdi>${tournament.title}</bdi></h2>
      <p>${progressAndTime(tournament)}</p>
    </header>
    <div class="lists" data-format=${tournament.format}>
      ${tournament.status === "open" ? entrants(tournament) : [games(tournament), places(tournament)]}
    </div>
  </section>`;
}

/** A player may have been removed or banned for their very name. @param {Watched} tournament */
function withoutTheRemoved(tournament) {
  const stays = (/** @type {string} */ name) => !tournament.removed.includes(name);
  return {
    ...tournament,
    standings: tournament.standings.filter(({ name }) => stays(name)),
    pairings: tournament.pairings.filter(({ players }) => players.every(stays)),
  };
}

/** @param {Tournament} tournament */
function entrants({ standings }) {
  const names = standings
    .filter(({ status }) => status === "in")
    .map(({ name }) => html`<li data-row><bdi>${name}</bdi></li>`);
  return html`<div class="card fitted">
    <h3>${names.length} entered</h3>
    <ul class="people">${names}</ul>
  </div>`;
}

/** @param {Tournament} tournament */
function games(tournament) {
  const { status, standings, ended_because } = tournament;
  if (status === "over") {
    return html`<div class="card fitted winners">
      ${podium(standings)}${ended_because && html`<p>It ended early: ${ended_because}.</p>`}
    </div>`;
  }
  const shown = topFirst(tournament).filter(
    ({ points }, index) => hasRounds(tournament) || !points || index < LATEST_GAMES,
  );
  return html`<div class="card fitted">
    <h3>${hasRounds(tournament) ? "Pairings" : "Latest games"}</h3>
    ${pairingList(shown, tournament.paused)}
  </div>`;
}

/** @param {Tournament} tournament */
function places({ format, standings }) {
  const columns =
    format === "ladder" ? ladderColumns(standings) : [POINTS, ...decidingTieBreaks(standings)];
  return html`<div class="card fitted">${standingsTable(standings, columns)}</div>`;
}
