// The best players of each game.

import { keepFresh } from "../hub/feeds.js";
import { RATINGS } from "../routes.js";
import { container, html, render } from "../ui/html.js";
import { setTitle } from "../ui/title.js";
import { aside, card } from "../ui/widgets.js";
import { tabs } from "./tabs.js";

const KINDS = { human: "people", bot: "bots" };

/** @param {Visit} visit */
export function ratingsView(visit) {
  const { hub } = visit;
  const element = container("div", "stack");
  setTitle("Ratings · kaboard");

  async function load() {
    const loading = hub.games.flatMap(({ name, title }) =>
      Object.entries(KINDS).map(async ([kind, who]) => {
        const best = await hub.call("top", { game: name, kind });
        return best.length > 0 && card(`${title}: ${who}`, ranking(best, hub.me?.name));
      }),
    );
    const cards = (await Promise.all(loading)).filter(Boolean);
    render(
      html`
        ${tabs(RATINGS)}
        <h1>Ratings</h1>
        ${!hub.me?.registered && aside("To get a rating, tap your name above and give it a password.")}
        <div class="games">
          ${cards.length ? cards : html`<p>Nobody has played a rated game yet.</p>`}
        </div>`,
      element,
    );
  }
  keepFresh(visit, load, "retract");
  return element;
}

/** @param {Results["top"]} players @param {string | undefined} me */
function ranking(players, me) {
  const rows = players.map(
    ({ name, kind, rating, games }, index) => html`<tr aria-current=${name === me}>
      <td>${index + 1}</td>
      <td>${name}${kind === "computer" && html`<small> computer</small>`}</td>
      <td>${Math.round(rating)}</td>
      <td>${games}</td>
    </tr>`,
  );
  return html`<table>
    <thead><tr><th>Place</th><th>Player</th><th>Rating</th><th>Games</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}
