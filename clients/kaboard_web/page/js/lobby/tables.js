// Lists of tables.

import { goToTable } from "../routes.js";
import { html, repeat } from "../ui/html.js";
import { button } from "../ui/widgets.js";
import { listed, playerName, settings } from "../ui/words.js";

/**
 * Each row stays with its table as the list changes, so that a tap can't land on another.
 * @template {{table: number}} Table
 * @param {Table[]} tables
 * @param {(table: Table) => Child} row
 */
export function tableList(tables, row) {
  return html`<ul class="tables">${repeat(tables, ({ table }) => table, row)}</ul>`;
}

/**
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
  const details = [...(listing.paused ? ["paused"] : []), ...settings(listing, game)];
  return { table, title: game.title, names: youFirst(hub, names), details };
}

/**
 * A reader's own long name would fill most of a phone's row.
 * @param {Hub} hub @param {string[]} names
 */
export function youFirst({ me }, names) {
  const others = names.filter((name) => name !== me?.name);
  return [...Array(names.length - others.length).fill("You"), ...others];
}

/** @param {Hub} hub @param {number} table */
export function joinButton(hub, table) {
  const join = async () => goToTable(await hub.call("join", { table }));
  return button("Join", join, { class: "primary", label: `Join table ${table}` });
}

/** @param {string[]} names */
function counted(names) {
  return [...new Set(names)].map((name) => {
    const times = names.filter((other) => other === name).length;
    return times > 1 ? `${name} ×${times}` : name;
  });
}
