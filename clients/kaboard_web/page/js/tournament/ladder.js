// A ladder's columns, and one bot's rating over time with its recent games.

import { openDialog } from "../ui/dialogs.js";
import { html } from "../ui/html.js";
import { aside, button } from "../ui/widgets.js";
import { date } from "../ui/words.js";
import { watchLink } from "./pairings.js";

const RESULTS = ["lost to", "drew with", "beat"];

/**
 * @param {Standing[]} standings
 * @param {(name: string) => unknown} [open] what a tap on a bot's trend does
 * @returns {import("./standings.js").Column[]}
 */
export function ladderColumns(standings, open) {
  const all = standings.flatMap(({ trend = [] }) => trend);
  /** @param {Standing} standing */
  function trendCell({ name, trend = [] }) {
    const chart = lineChart([...trend.entries()], all, "trend");
    const label = `Rating and games of ${name}`;
    return open ? button(chart, () => open(name), { class: "quiet", label }) : chart;
  }
  /** @param {Standing} standing */
  const ratingCell = ({ games, rating, uncertainty }) =>
    games ? html`${rating} <small class="uncertainty">±${uncertainty}</small>` : "–";
  return [
    { heading: "Rating", cell: ratingCell },
    { heading: "Games", cell: ({ games }) => `${games}` },
    { heading: "Trend", cell: trendCell },
  ];
}

/** @param {Hub} hub @param {number} tournament @param {string} name */
export async function openRatingHistory(hub, tournament, name) {
  const history = await hub.call("rating_history", { tournament, name });
  const { owner, rating, uncertainty, ratings, games } = history;
  if (ratings.length === 0) return openDialog(name, aside("It hasn’t played yet."));
  const values = ratings.map((it) => it.rating);
  /** @type {[number, number][]} */
  const points = ratings.map((it) => [it.at, it.rating]);
  const lines = games.map(
    (game) => html`<li>
      <span class="what">
        <b>${RESULTS[2 * game.points]} <bdi>${game.opponent}</bdi></b>
        <small>${date(game.at)}</small>
      </span>
      ${watchLink(game)}
    </li>`,
  );
  openDialog(
    name,
    html`<p>Rated <b>${rating}</b>, give or take ${uncertainty}.</p>
      ${owner && html`<p>It belongs to <bdi>${owner}</bdi>.</p>`}
      <figure class="rating-history">
        <small>${Math.max(...values)}</small>
        ${lineChart(points, values, "chart")}
        <small>${Math.min(...values)}</small>
        <figcaption><small>${date(ratings[0].at)}</small><small>${date(games[0].at)}</small></figcaption>
      </figure>
      <h3>Recent games</h3>
      <ul class="tables">${lines}</ul>`,
  );
}

/**
 * @param {[x: number, y: number][]} points
 * @param {number[]} scale values that the height must have room for
 * @param {string} className
 */
function lineChart(points, scale, className) {
  /** @param {number} value @param {number[]} all */
  function share(value, all) {
    const [low, high] = [Math.min(...all), Math.max(...all)];
    return high > low ? (100 * (value - low)) / (high - low) : 50;
  }
  const xs = points.map(([x]) => x);
  const line = points.map(([x, y]) => `${share(x, xs)},${100 - share(y, scale)}`).join(" ");
  return html`<svg class=${className} viewBox="0 0 100 100" preserveAspectRatio="none"
    aria-hidden="true"><polyline points=${line}></polyline></svg>`;
}
