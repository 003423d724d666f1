// One game in the lobby, with the quickest ways to start it.

import { courseLink } from "../coach/routes.js";
import { goToTable } from "../routes.js";
import { button, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { cover } from "./cover.js";
import { openNewTable } from "./new-table.js";
import { openRules } from "./rules.js";
import { playPerson } from "./waiting.js";

const FIRST_OPPONENT = "easy";

/** @param {Hub} hub @param {Game} game */
export function gameCard(hub, game) {
  async function playComputer() {
    const table = { game: game.name, preset: game.recommended, fill: FIRST_OPPONENT };
    goToTable(await hub.call("create", table));
  }

  return h(
    "article",
    { class: "card game", "aria-label": game.title },
    cover(game),
    h("p", {}, game.summary),
    row(
      button("Play the computer", playComputer, { class: "primary" }),
      button("Play a person", () => playPerson(hub, game)),
    ),
    row(
      button("Set up a table…", () => openNewTable(hub, game), { class: "quiet" }),
      game.lessons + game.puzzles > 0 &&
        h("a", { class: "button quiet", href: courseLink(game.name) }, "Learn"),
      button("Rules", () => openRules(hub, game.name), { class: "quiet" }),
    ),
  );
}
