import { followLobby } from "../hub/glance.js";
import { isAttended, isMine, mayJoin } from "../hub/seating.js";
import { goToTable, SCREEN, tableLink, tournamentLink } from "../routes.js";
import { tournamentLists } from "../tournament/list.js";
import { chatCard } from "../ui/chat.js";
import { aside, button, card } from "../ui/controls.js";
import { drawer, h } from "../ui/dom.js";
import { inboxCard } from "../ui/inbox.js";
import { quantity, shownName } from "../ui/words.js";
import { botsCard } from "./bots.js";
import { gameCard } from "./game-card.js";
import { myGamesCard } from "./my-games.js";
import { aboutTable, tableRow } from "./table-row.js";

/** @param {Visit} visit */
export function lobbyView(visit) {
  const { hub } = visit;
  const mine = myGamesCard(visit);
  const others = h("div", {});
  const bots = botsCard(hub);
  const people = h("ul", { class: "people" });
  /** @type {HTMLElement} */
  let onOffer = others;
  // The tables come after the games, so that a new one never moves a button under a finger.
  const shortcut = button("Who is here ↓", () => onOffer.scrollIntoView({ block: "center" }), {
    class: "quiet",
  });

  const drawOthers = drawer(others, (/** @type {[Listing[], number]} */ [tables, unlisted]) => {
    if (!tables.length) return aside("Nobody else has a table yet.");
    const rows = tables.map((table) => entry(hub, table));
    return h("ul", { class: "tables" }, rows, andMore(unlisted));
  });
  const drawPeople = drawer(people, (/** @type {[Visitor[], number]} */ [everyone, count]) => [
    everyone.map(({ name, kind }) =>
      h("li", {}, shownName(name), kind === "bot" && h("small", {}, " bot")),
    ),
    andMore(count - everyone.length),
  ]);

  followLobby(visit, ({ open, playing, tally, ...glance }) => {
    const listed = [...open, ...playing];
    const tables = listed.filter((table) => !isMine(hub, table));
    tables.sort((one, other) => standing(hub, one) - standing(hub, other));
    mine.show(glance.mine);
    drawOthers([tables, tally.open + tally.playing - listed.length]);
    bots.show(glance.bots);
    drawPeople([glance.people, tally.people]);
    const canJoin = tables.some((table) => isAttended(table) && mayJoin(hub, table));
    onOffer = glance.bots.length > 0 && !canJoin ? bots.element : others;
    shortcut.textContent = `${whatIsOn(hub, tables.filter(isAttended), glance.bots.length)} ↓`;
  });

  const games = hub.games.map((game) => gameCard(hub, game));
  const tournaments = tournamentLists(visit, tournamentLink);
  const projector = h("a", { href: SCREEN, target: "_blank" }, "Open the projector screen");
  return h(
    "div",
    { class: "lobby" },
    h("div", { class: "greeting" }, h("h1", {}, `What shall we play, ${hub.me?.name}?`), shortcut),
    inboxCard(visit),
    mine.element,
    tournaments.current,
    h("div", { class: "games" }, games),
    h("div", { class: "stack" }, card("Tables", others), bots.element, tournaments.all),
    h("div", { class: "stack" }, card("Here now", people, projector), chatCard(visit, null)),
  );
}

/** @param {Hub} hub @param {Listing[]} tables @param {number} bots */
function whatIsOn(hub, tables, bots) {
  const open = tables.filter((table) => mayJoin(hub, table)).length;
  const live = tables.filter((table) => table.status === "playing").length;
  if (open) return `${quantity(open, "table")} to join`;
  if (bots) return `${quantity(bots, "bot")} to play`;
  return live ? `${quantity(live, "game")} to watch` : "Who is here";
}

/** @param {Hub} hub @param {Listing} listing */
function entry(hub, listing) {
  const { table } = listing;
  const join = async () => goToTable(await hub.call("join", { table }));
  const watch = { class: "button", href: tableLink(table), "aria-label": `Watch: table ${table}` };
  const action = mayJoin(hub, listing)
    ? button("Join", join, { class: "primary", "aria-label": `Join table ${table}` })
    : h("a", watch, "Watch");
  return tableRow(aboutTable(hub, listing), action);
}

/**
 * Tables to join come first, and those whose people have all left come last.
 * @param {Hub} hub @param {Listing} table
 */
function standing(hub, table) {
  return isAttended(table) ? Number(!mayJoin(hub, table)) : 2;
}

/** @param {number} count */
function andMore(count) {
  return count > 0 && h("li", {}, `and ${count} more`);
}
