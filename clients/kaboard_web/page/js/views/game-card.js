// One game in the lobby, with the quickest ways to start it.

import { goToTable } from "../routes.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openNewTable, teamsOf } from "./new-table.js";
import { openRules } from "./rules.js";

const FIRST_OPPONENT = "easy";
const COVER_TILES = 48;

/** @param {Hub} hub @param {Game} game */
export function gameCard(hub, game) {
  async function playComputer() {
    const opponents = (await teamsOf(game, {}))
      .flat()
      .slice(1)
      .map(() => FIRST_OPPONENT);
    goToTable(await hub.call("create", { game: game.name, opponents }));
  }
  const playPerson = async () => goToTable(await hub.call("seek", { game: game.name }));

  return h(
    "article",
    { class: "card game", "aria-label": game.title },
    cover(game),
    h("p", {}, game.summary),
    row(
      button("Play the computer", playComputer, { class: "primary" }),
      button("Play a person", playPerson),
    ),
    row(
      button("Set up a table…", () => openNewTable(hub, game), { class: "quiet" }),
      button("Rules", () => openRules(hub, game.name), { class: "quiet" }),
    ),
  );
}

/**
 * Every game gets a pattern of its own, without having to bring any art.
 * @param {Game} game
 */
function cover(game) {
  const tiles = Array.from({ length: COVER_TILES }, (_, tile) => {
    const letter = game.name.charCodeAt(tile % game.name.length);
    return h("span", { "data-tile": ((letter * (tile + 3) ** 2) % 31) % 5 });
  });
  const pattern = h("div", { class: "pattern", "aria-hidden": "true" }, tiles);
  return h("div", { class: "cover" }, pattern, h("h2", {}, game.title));
}
