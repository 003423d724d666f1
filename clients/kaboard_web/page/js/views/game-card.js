// One game in the lobby, with the quickest ways to start it.

import { goToTable } from "../routes.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cover } from "./cover.js";
import { openNewTable, teamsOf } from "./new-table.js";
import { openRules } from "./rules.js";

const FIRST_OPPONENT = "easy";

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
