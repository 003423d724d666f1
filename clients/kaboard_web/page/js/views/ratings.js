// The best players of each game, and the player's own finished games.

import { keepFresh } from "../hub/refresh.js";
import { tableLink } from "../routes.js";
import { container, html, render, repeat } from "../ui/html.js";
import { aside, button, card } from "../ui/widgets.js";
import { shownName } from "../ui/words.js";
import { tableRow } from "./table-row.js";

/** How many games the hub's `history` gives at a time. */
const PAGE = 20;
const KINDS = { human: "people", bot: "bots" };

/** @param {Visit} visit */
export function ratingsView(visit) {
  const { hub } = visit;
  const element = container("div", "stack");
  /** @type {{title: string, best: Results["top"]}[]} */
  let lists = [];
  /** @type {PastGame[]} */
  let past = [];
  let hasOlder = false;

  function draw() {
    const cards = lists.map(({ title, best }) => card(title, ranking(best, hub.me?.name)));
    const rows = repeat(
      past,
      ({ table }) => table,
      (game) => pastGame(hub, game),
    );
    render(
      html`
        <h1>Ratings</h1>
        ${!hub.me?.registered && aside("To get a rating, tap your name above and give it a password.")}
        <div class="games">
          ${cards.length ? cards : html`<p>Nobody has played a rated game yet.</p>`}
        </div>
        ${card(
          "Your finished games",
          past.length ? html`<ul class="tables">${rows}</ul>` : aside("None yet."),
          hasOlder && button("Show older games", () => loadGames(past)),
        )}`,
      element,
    );
  }

  /** @param {PastGame[]} shown */
  async function loadGames(shown) {
    const older = await hub.call("history", { before: shown.at(-1)?.table });
    [past, hasOlder] = [[...shown, ...older], older.length === PAGE];
    draw();
  }

  keepFresh(visit, async () => {
    const loading = hub.games.flatMap(({ name, title }) =>
      Object.entries(KINDS).map(async ([kind, who]) => ({
        title: `${title}: ${who}`,
        best: await hub.call("top", { game: name, kind }),
      })),
    );
    lists = (await Promise.all(loading)).filter(({ best }) => best.length > 0);
    await loadGames([]);
  });
  return element;
}

/** @param {Results["top"]} players @param {string | undefined} me */
function ranking(players, me) {
  const rows = players.map(
    ({ name, kind, rating, games }, index) => html`<tr aria-current=${name === me}>
      <td>${index + 1}</td>
      <td>${shownName(name)}${kind === "computer" && html`<small> computer</small>`}</td>
      <td>${Math.round(rating)}</td>
      <td>${games}</td>
    </tr>`,
  );
  return html`<table>
    <thead><tr><th>Place</th><th>Player</th><th>Rating</th><th>Games</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/** @param {PastGame} past @param {string | undefined} me */
function outcomeOf({ players, result }, me) {
  if (!result) return "no result";
  const isMine = (/** @type {number} */ seat) => players[seat] === me;
  if (result.gave_up?.some(isMine)) return "lost";
  if (result.winners.length === 0) return "drawn";
  return result.winners.some(isMine) ? "won" : "lost";
}

/** @param {Hub} hub @param {PastGame} past */
function pastGame(hub, past) {
  const { table, game, date, players } = past;
  const details = [outcomeOf(past, hub.me?.name), date];
  return tableRow(
    { table, title: hub.game(game).title, names: players, details },
    html`<a class="button" href=${tableLink(table)} aria-label="Replay table ${table}">Replay</a>`,
  );
}
