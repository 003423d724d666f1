// The player's finished games, latest first.

import { keepFresh } from "../hub/feeds.js";
import { FINISHED, tableLink } from "../routes.js";
import { container, html, render } from "../ui/html.js";
import { setTitle } from "../ui/title.js";
import { aside, button } from "../ui/widgets.js";
import { date, settings } from "../ui/words.js";
import { tableList, tableRow, youFirst } from "./tables.js";
import { tabs } from "./tabs.js";

/** How many games the hub's `history` gives at a time. */
const PAGE = 20;

/** @param {Visit} visit */
export function finishedView(visit) {
  const { hub } = visit;
  const element = container("div", "stack");
  setTitle("Finished games · kaboard");

  /** @param {PastGame[]} shown */
  async function loadAfter(shown) {
    const older = await hub.call("history", { before: shown.at(-1)?.table });
    const games = [...shown, ...older];
    render(
      html`
        ${tabs(FINISHED)}
        <h1>Your finished games</h1>
        <div class="card">
          ${games.length ? tableList(games, (game) => pastGame(hub, game)) : aside("None yet.")}
          ${older.length === PAGE && button("Show older games", () => loadAfter(games))}
        </div>`,
      element,
    );
  }
  keepFresh(visit, () => loadAfter([]), "retract");
  return element;
}

/** @param {Hub} hub @param {PastGame} past */
function pastGame(hub, past) {
  const { table, players, options } = past;
  const game = hub.game(past.game);
  const details = [
    past.outcome === "none" ? "no result" : past.outcome,
    ...settings({ options, clock: null }, game),
    date(past.date),
  ];
  return tableRow(
    { table, title: game.title, names: youFirst(hub, players), details },
    html`<a class="button" href=${tableLink(table)} aria-label="Replay table ${table}">Replay</a>`,
  );
}
