// The player's unfinished games, in the lobby.

import { tableLink } from "../routes.js";
import { card } from "../ui/controls.js";
import { drawer, h } from "../ui/dom.js";
import { withInbox } from "../ui/inbox.js";
import { aboutTable, tableRow } from "./table-row.js";

/** @param {Visit} visit */
export function myGamesCard(visit) {
  const element = h("div", { class: "mine" });
  /** @type {Listing[]} */
  let games = [];
  /** @type {number[]} */
  let turns = [];
  const draw = drawer(element, () => {
    const rows = games.map((game) => entry(visit.hub, game, turns.includes(game.table)));
    return rows.length > 0 && card("Your games", h("ul", { class: "tables" }, rows));
  });
  withInbox(visit, (items) => {
    turns = items.filter(({ needs }) => needs === "move").map(({ table }) => table);
    draw([games, turns]);
  });
  return {
    element,
    /** @param {Listing[]} listings */
    show(listings) {
      games = listings;
      draw([games, turns]);
    },
  };
}

/** @param {Hub} hub @param {Listing} listing @param {boolean} isMyTurn */
function entry(hub, listing, isMyTurn) {
  const { table } = listing;
  const [label, style] = isMyTurn ? ["Your turn", "button primary"] : ["Return", "button"];
  const link = { class: style, href: tableLink(table), "aria-label": `${label}: table ${table}` };
  return tableRow(aboutTable(hub, listing), h("a", link, label));
}
