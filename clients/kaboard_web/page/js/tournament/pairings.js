// Who plays whom, and how it went.

import { tableLink } from "../routes.js";
import { html, repeat } from "../ui/html.js";
import { hasRounds, outcome } from "./words.js";

/** The latest pairings, with the leaders' live games first. @param {Tournament} tournament */
export function topFirst(tournament) {
  const { pairings, standings } = tournament;
  if (hasRounds(tournament)) return pairings;
  const ranks = new Map(standings.map(({ name, rank }) => [name, rank]));
  /** @param {Pairing} pairing */
  const best = ({ players }) => Math.min(...players.map((name) => ranks.get(name) ?? 0));
  const live = pairings.filter(({ points }) => !points).sort((a, b) => best(a) - best(b));
  return [...live, ...pairings.filter(({ points }) => points).reverse()];
}

/** @param {Pairing[]} pairings @param {boolean} paused @param {(pairing: Pairing) => Child} [actions] */
export function pairingList(pairings, paused, actions) {
  /** @param {Pairing} pairing */
  function line(pairing) {
    const [first, second] = pairing.players.map((name) => html`<bdi>${name}</bdi>`);
    return html`<li data-row>
      <span class="number">${pairing.table ?? "–"}</span>
      <span class="what">
        <b>${first}${second && html` <span class="versus">v</span> ${second}`}</b>
        <small>${outcome(pairing, paused)}</small>
      </span>
      ${pairing.table !== null && actions?.(pairing)}
    </li>`;
  }
  return html`<ul class="tables pairings">${repeat(pairings, ({ id }) => id, line)}</ul>`;
}

/** @param {{table: number | null, points: unknown}} game */
export function watchLink({ table, points }) {
  const verb = points === null ? "Watch" : "Replay";
  return html`<a class="button" href=${tableLink(table ?? 0)}
    aria-label="${verb}: table ${table}">${verb}</a>`;
}
