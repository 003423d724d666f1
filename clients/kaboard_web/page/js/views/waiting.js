// "Play a person": whoever is waiting already is offered first, even on other terms.

import { goToTable } from "../routes.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { playerName, sameOptions, settings } from "../ui/words.js";
import { usualOptions } from "./option-fields.js";
import { tableRow } from "./table-row.js";

/** @param {Hub} hub @param {Game} game */
export async function playPerson(hub, game) {
  const wish = { game: game.name, preset: game.recommended };
  const seek = async () => goToTable(await hub.call("seek", wish));
  const tables = await hub.call("waiting", { game: game.name });
  /** @param {Listing} listing */
  const join = async ({ table }) => goToTable(await hub.call("join", { table }));

  // Bots and terminals wait at tables with the default options, which are no surprise either.
  const expected = [usualOptions(game), {}];
  const match = tables.find(
    ({ clock, options }) => !clock && expected.some((usual) => sameOptions(options, usual, game)),
  );
  // If someone else gets there first, the next best thing is to wait.
  if (match) return join(match).catch(seek);
  if (!tables.length) return seek();

  const rows = tables.map((listing) => {
    const { table, players } = listing;
    const names = players.filter(Boolean).map(playerName);
    const label = { class: "primary", "aria-label": `Join table ${table}` };
    const action = button("Join", () => join(listing), label);
    return tableRow({ table, title: game.title, names, details: settings(listing, game) }, action);
  });
  const list = h("ul", { class: "tables" }, rows);
  openDialog("Already waiting", list, button("Wait for someone else", seek));
}
