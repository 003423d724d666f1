import { html } from "../ui/html.js";
import { listed, playerName, settings } from "../ui/words.js";

/**
 * One line in a list of tables.
 * @param {{table: number, title: string, names: string[], details: string[]}} about
 * @param {Child} action
 */
export function tableRow({ table, title, names, details }, action) {
  return html`<li>
    <span class="number">${table}</span>
    <span class="what">
      <b>${listed(counted(names))}</b> <small>${[title, ...details].join(" · ")}</small>
    </span>
    ${action}
  </li>`;
}

/** @param {Hub} hub @param {Listing} listing */
export function aboutTable(hub, listing) {
  const { table, players, reserved } = listing;
  const game = hub.game(listing.game);
  const names = players.map((player, seat) =>
    player ? playerName(player) : (reserved[seat] ?? "a free seat"),
  );
  return { table, title: game.title, names, details: settings(listing, game) };
}

/** @param {string[]} names */
function counted(names) {
  return [...new Set(names)].map((name) => {
    const times = names.filter((other) => other === name).length;
    return times > 1 ? `${name} ×${times}` : name;
  });
}
