// The standings, the podium, and the sums behind a player's tie-breaks.

import { openDialog } from "../ui/dialogs.js";
import { html, repeat } from "../ui/html.js";
import { aside, button } from "../ui/widgets.js";
import { capitalised } from "../ui/words.js";
import { entrantName, score } from "./words.js";

const UNPLAYED = { played: "", forfeit: ", by forfeit", bye: "bye", missed: "not paired" };

/** @typedef {{heading: string, cell: (standing: Standing) => Child}} Column */

/** @type {Column} */
export const POINTS = { heading: "Points", cell: ({ points }) => score(points) };

/**
 * @param {Standing[]} standings
 * @param {Column[]} columns those after the place and the name
 * @param {string} [me]
 */
export function standingsTable(standings, columns, me) {
  if (standings.length === 0) return aside("Nobody has entered yet.");
  /** @param {Standing} standing */
  const line = (standing) => html`<tr data-row aria-current=${standing.name === me}>
    <td>${standing.rank}</td>
    <td>${entrantName(standing)}${standing.status !== "in" && html` <small>${standing.status}</small>`}</td>
    ${columns.map(({ cell }) => html`<td>${cell(standing)}</td>`)}
  </tr>`;
  return html`<table class="standings">
    <thead>
      <tr><th><abbr title="Place">#</abbr></th><th>Player</th>${columns.map(({ heading }) => html`<th>${heading}</th>`)}</tr>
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
 * A column for each tie-break that decides a place. A player's value is shown only if it tells
 * them from someone who is level with them on points and on the earlier tie-breaks.
 * @param {Standing[]} standings
 * @returns {Column[]}
 */
export function decidingTieBreaks(standings) {
  return (standings[0]?.tie_breaks ?? []).flatMap(({ name }, index) => {
    /** @param {Standing} standing */
    const levelOn = ({ points, tie_breaks }) =>
      [points, ...tie_breaks.slice(0, index).map(({ value }) => value)].join();
    /** @type {Map<string, Set<number>>} */
    const values = new Map();
    for (const standing of standings) {
      const seen = values.get(levelOn(standing)) ?? new Set();
      values.set(levelOn(standing), seen.add(standing.tie_breaks[index].value));
    }
    /** @param {Standing} standing */
    const decides = (standing) => (values.get(levelOn(standing))?.size ?? 0) > 1;
    /** @param {Standing} standing */
    const cell = (standing) =>
      decides(standing) && html`<small>${score(standing.tie_breaks[index].value)}</small>`;
    const heading = capitalised(name.replace(" encounter", "").replace("Sonneborn-Berger", "S-B"));
    return standings.some(decides) ? [{ heading, cell }] : [];
  });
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
