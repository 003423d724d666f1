// One game in the lobby, with the quickest ways to start it.

import { courseLink } from "../coach/routes.js";
import { goToTable } from "../routes.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cover } from "./cover.js";
import { openNewTable, teamsOf } from "./new-table.js";
import { usualOptions } from "./option-fields.js";
import { openRules } from "./rules.js";

const FIRST_OPPONENT = "easy";

/** @param {Hub} hub @param {Game} game */
export function gameCard(hub, game) {
  async function playComputer() {
    const opponents = (await teamsOf(game, usualOptions(game)))
      .flat()
      .slice(1)
      .map(() => FIRST_OPPONENT);
    goToTable(await hub.call("create", { game: game.name, preset: game.recommended, opponents }));
  }
  async function playPerson() {
    // Bots and terminals wait at tables with the default options, and are worth joining too.
    const tables = game.recommended ? await hub.call("tables") : [];
    const preset = tables.some((table) => isPlainAndOpen(table, game)) ? null : game.recommended;
    goToTable(await hub.call("seek", { game: game.name, preset }));
  }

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
      game.lessons + game.puzzles > 0 &&
        h("a", { class: "button quiet", href: courseLink(game.name) }, "Learn"),
      button("Rules", () => openRules(hub, game.name), { class: "quiet" }),
    ),
  );
}

/** @param {Listing} table @param {Game} game */
function isPlainAndOpen({ game: name, options, clock, players, reserved }, game) {
  const isPlain = Object.entries(options).every(
    ([key, value]) => game.options[key]?.default === value,
  );
  const hasRoom = players.some((player, seat) => !player && !reserved[seat]);
  return name === game.name && isPlain && !clock && hasRoom;
}
