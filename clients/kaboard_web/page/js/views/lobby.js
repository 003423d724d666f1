import { keepFresh } from "../hub/refresh.js";
import { isMine, mayJoin } from "../hub/seating.js";
import { goToTable, SCREEN, tableLink } from "../routes.js";
import { chatCard } from "../ui/chat.js";
import { aside, button, card } from "../ui/controls.js";
import { drawer, h } from "../ui/dom.js";
import { playerName, settings } from "../ui/words.js";
import { gameCard } from "./game-card.js";
import { tableRow } from "./table-row.js";

const POLL_MS = 2_000;
const MOST_LISTED = 60;

/** @param {Visit} visit */
export function lobbyView(visit) {
  const { hub } = visit;
  const mine = h("div", { class: "mine" });
  const others = h("div", {});
  const people = h("ul", { class: "people" });
  // The tables come after the games, so that a new one never moves a button under a finger.
  const shortcut = button("Who is here ↓", () => others.scrollIntoView({ block: "center" }), {
    class: "quiet",
  });

  /** @param {Listing[]} tables */
  const list = (tables) =>
    h(
      "ul",
      { class: "tables" },
      capped(tables, (table) => entry(hub, table)),
    );
  const drawMine = drawer(
    mine,
    (/** @type {Listing[]} */ tables) => tables.length > 0 && card("Your games", list(tables)),
  );
  const drawOthers = drawer(others, (/** @type {Listing[]} */ tables) =>
    tables.length ? list(tables) : aside("Nobody else has a table yet."),
  );
  const drawPeople = drawer(people, (/** @type {Results["who"]} */ everyone) =>
    capped(everyone, ({ name, kind }) =>
      h("li", {}, name, kind === "bot" && h("small", {}, " bot")),
    ),
  );

  async function load() {
    const [tables, everyone] = await Promise.all([hub.call("tables"), hub.call("who")]);
    tables.sort((one, other) => Number(mayJoin(hub, other)) - Number(mayJoin(hub, one)));
    drawMine(tables.filter((table) => isMine(hub, table)));
    drawOthers(tables.filter((table) => !isMine(hub, table)));
    drawPeople(everyone);
    shortcut.textContent = `${whatIsOn(hub, tables)} ↓`;
  }
  keepFresh(visit, load, POLL_MS);

  const games = hub.games.map((game) => gameCard(hub, game));
  const projector = h("a", { href: SCREEN, target: "_blank" }, "Open the projector screen");
  return h(
    "div",
    { class: "lobby" },
    h("div", { class: "greeting" }, h("h1", {}, `What shall we play, ${hub.me?.name}?`), shortcut),
    mine,
    h("div", { class: "games" }, games),
    card("Tables", others),
    h("div", { class: "stack" }, card("Here now", people, projector), chatCard(visit, null)),
  );
}

/** @param {Hub} hub @param {Listing[]} tables */
function whatIsOn(hub, tables) {
  const open = tables.filter((table) => mayJoin(hub, table)).length;
  const live = tables.filter((table) => table.status === "playing" && !isMine(hub, table)).length;
  if (open) return `${open} ${open === 1 ? "table" : "tables"} to join`;
  return live ? `${live} ${live === 1 ? "game" : "games"} to watch` : "Who is here";
}

/** @param {Hub} hub @param {Listing} listing */
function entry(hub, listing) {
  const { table, players, reserved } = listing;
  const game = hub.game(listing.game);
  const join = async () => goToTable(await hub.call("join", { table }));
  const [verb, style] = isMine(hub, listing) ? ["Return", "button primary"] : ["Watch", "button"];
  const action = mayJoin(hub, listing)
    ? button("Join", join, { class: "primary", "aria-label": `Join table ${table}` })
    : h(
        "a",
        { class: style, href: tableLink(table), "aria-label": `${verb}: table ${table}` },
        verb,
      );
  const names = players.map((player, seat) =>
    player ? playerName(player) : (reserved[seat] ?? "a free seat"),
  );
  return tableRow({ table, title: game.title, names, details: settings(listing, game) }, action);
}

/** @template Item @param {Item[]} items @param {(item: Item) => Child} draw */
function capped(items, draw) {
  const rest = items.length - MOST_LISTED;
  return [items.slice(0, MOST_LISTED).map(draw), rest > 0 && h("li", {}, `and ${rest} more`)];
}
