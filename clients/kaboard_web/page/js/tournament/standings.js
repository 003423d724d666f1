// The standings, the podium, and the sums behind a player's tie-breaks.

import { openDialog } from "../ui/dialogs.js";
import { html, repeat } from "../ui/html.js";
import { aside, button } from "../ui/widgets.js";
import { capitalised } from "../ui/words.js";
import { entrantName, score } from "./words.js";

const UNPLAYED = { played: "", forfeit: ", by forfeit", bye: "bye", missed: "not paired" };

/** @typedef {{heading: string, cell: (standing: Standing, index: number) => Child}} Column */

/** @type {Column} */
export const POINTS = { heading: "Points", cell: ({ points }) => score(points) };

/**
 * @param {Standing[]} standings
 * @param {Column[]} columns those after the place and the name
 * @param {string} [me]
 */
export function standingsTable(standings, columns, me) {
  if (standings.length === 0) return aside("Nobody has entered yet.");
  /** @param {Standing} standing @param {number} index */
  const line = (standing, index) => html`<tr data-row aria-current=${standing.name === me}>
    <td>${standing.rank}</td>
    <td>${entrantName(standing)}${standing.status !== "in" && html` <small>${standing.status}</small>`}</td>
    ${columns.map(({ cell }) => html`<td>${cell(standing, index)}</td>`)}
  </tr>`;
  return html`<table class="standings">
    <thead>
      <tr><th>Place</th><th>Player</th>${columns.map(({ heading }) => html`<th>${heading}</th>`)}</tr>
    </thead>
    <tbody>${repeat(standings, ({ id }) => id, line)}</tbody>
  </table>`;
}

/** Every tie-break, as a button for its sums. @param {Hub} hub @param {number} tournament */
export function allTieBreaks(hub, tournament) {
  /** @param {Standing} standing */
  function cell({ name, tie_breaks }) {
    const values = tie_breaks.map(({ value }) => score(value)).join(" · ");
    const label = `Tie-breaks of ${name}: ${values}`;
    return button(values, () => explain(hub, tournament, name), { class: "quiet", label });
  }
  return { heading: "Tie-breaks", cell };
}

/**
 * Only the tie-breaks that set a player apart from a neighbour on the same points.
 * @param {Standing[]} standings
 * @returns {Column[]} no column, if no tie has been broken
 */
export function decidingTieBreaks(standings) {
  const deciding = standings.map(({ points, tie_breaks }, index) => {
    const firstToDiffer = [standings[index - 1], standings[index + 1]]
      .filter((other) => other?.points === points)
      .map((other) => tie_breaks.find(({ value }, i) => value !== other.tie_breaks[i].value));
    return tie_breaks.filter((tieBreak) => firstToDiffer.includes(tieBreak));
  });
  /** @param {TieBreak} tieBreak */
  const line = ({ name, value }) =>
    html`<small class="tie-break">${shortName(name)} ${score(value)}</small>`;
  if (deciding.every((tieBreaks) => tieBreaks.length === 0)) return [];
  return [{ heading: "Tie-break", cell: (_, index) => deciding[index].map(line) }];
}

/** @param {string} tieBreak */
function shortName(tieBreak) {
  return capitalised(tieBreak.replace(" encounter", "").replace("Sonneborn-Berger", "S-B"));
}

/** @param {Standing[]} standings */
export function podium(standings) {
  const steps = [1, 2, 3].map((place) => {
    const there = standings.filter(({ rank, points }) => rank === place && points > 0);
    if (there.length === 0) return null;
    const { points, rating } = there[0];
    const total = rating ?? `${score(points)} ${points > 1 ? "points" : "point"}`;
    return html`<li data-place=${place}>
      ${there.map((standing) => html`<b>${entrantName(standing)}</b>`)}
      <span>${place}<small>${total}</small></span>
    </li>`;
  });
  return html`<ol class="podium" aria-label="Podium">${steps}</ol>`;
}

/** @param {Hub} hub @param {number} tournament @param {string} name */
async function explain(hub, tournament, name) {
  const { sums, unplayed } = await hub.call("tie_breaks", { tournament, name });
  /** @param {TieBreakTerm} term */
  const line = ({ round, opponent, how, value }) =>
    html`<li>Round ${round}: ${opponent}${UNPLAYED[how]}<b>${score(value)}</b></li>`;
  const parts = sums.map(
    ({ name, value, meaning, terms }) => html`<section>
      <h3>${capitalised(name)}: ${score(value)}</h3>
      ${aside(meaning)}
      <ul class="sum">${terms.map(line)}</ul>
    </section>`,
  );
  openDialog(
    `Tie-breaks of ${name}`,
    html`<p>Between players on the same points, the first of these to differ decides.</p>
      ${parts}${unplayed && aside(unplayed)}`,
  );
}
