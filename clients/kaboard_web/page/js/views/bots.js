// The bots that are staying at the hub, each a tap away.

import { goToTable } from "../routes.js";
import { button, card } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { drawer, h } from "../ui/dom.js";
import { teamsOf } from "./new-table.js";
import { usualOptions } from "./option-fields.js";

/** @param {Hub} hub */
export function botsCard(hub) {
  const list = h("ul", { class: "tables bots" });
  const element = h("div", { hidden: true }, card("Bots to play", list));
  const draw = drawer(list, (/** @type {StayingBot[]} */ bots) =>
    bots.map((bot) => botRow(hub, bot)),
  );
  /** @param {StayingBot[]} bots */
  function show(bots) {
    draw(bots);
    element.hidden = bots.length === 0;
  }
  return { element, show };
}

/** @param {Hub} hub @param {StayingBot} bot */
function botRow(hub, { name, games }) {
  const offers = Object.entries(games).map(([game, rating]) => ({
    label: `${hub.game(game).title}${rating === null ? "" : `, rated ${rating}`}`,
    accept: () => challenge(hub, name, hub.game(game)),
  }));
  const choose = () =>
    openDialog(
      `Play ${name} at`,
      h(
        "div",
        { class: "stack" },
        offers.map(({ label, accept }) => button(label, accept)),
      ),
    );
  const details = h("small", {}, offers.map(({ label }) => label).join(" · "));
  return h(
    "li",
    {},
    h("span", { class: "what" }, h("b", {}, name), " ", details),
    button("Play", offers.length === 1 ? offers[0].accept : choose, {
      "aria-label": `Play ${name}`,
    }),
  );
}

/** @param {Hub} hub @param {string} bot @param {Game} game */
async function challenge(hub, bot, game) {
  const seats = (await teamsOf(game, usualOptions(game))).flat();
  const opponents = seats.slice(1).map(() => bot);
  goToTable(await hub.call("create", { game: game.name, preset: game.recommended, opponents }));
}
