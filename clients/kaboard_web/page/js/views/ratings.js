// The best players of each game, and the player's own finished games.

import { keepFresh } from "../hub/refresh.js";
import { tableLink } from "../routes.js";
import { aside, button, card } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { shownName } from "../ui/words.js";
import { tableRow } from "./table-row.js";

/** How many games the hub's `history` gives at a time. */
const PAGE = 20;
const KINDS = { human: "people", bot: "bots" };

/** @param {Visit} visit */
export function ratingsView(visit) {
  const { hub } = visit;
  const ladders = h("div", { class: "games" });
  const past = h("div", {});
  keepFresh(visit, async () => {
    const lists = await Promise.all(
      hub.games.flatMap(({ name, title }) =>
        Object.entries(KINDS).map(async ([kind, who]) => {
          const best = await hub.call("top", { game: name, kind });
          return best.length > 0 && card(`${title}: ${who}`, ladder(best, hub.me?.name));
        }),
      ),
    );
    const cards = lists.filter(Boolean);
    fill(ladders, cards.length ? cards : h("p", {}, "Nobody has played a rated game yet."));
    await showHistory(hub, past, []);
  });
  return h(
    "div",
    { class: "stack" },
    h("h1", {}, "Ratings"),
    !hub.me?.registered && aside("To get a rating, tap your name above and give it a password."),
    ladders,
    card("Your finished games", past),
  );
}

/** @param {Results["top"]} players @param {string | undefined} me */
function ladder(players, me) {
  const headings = ["Place", "Player", "Rating", "Games"].map((text) => h("th", {}, text));
  const rows = players.map(({ name, kind, rating, games }, index) => {
    const who = [shownName(name), kind === "computer" && h("small", {}, ` ${kind}`)];
    const cells = [`${index + 1}`, who, `${Math.round(rating)}`, `${games}`];
    return h(
      "tr",
      { "aria-current": name === me && "true" },
      cells.map((cell) => h("td", {}, cell)),
    );
  });
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}

/** @param {Hub} hub @param {HTMLElement} holder @param {PastGame[]} shown */
async function showHistory(hub, holder, shown) {
  const older = await hub.call("history", { before: shown.at(-1)?.table });
  const games = [...shown, ...older];
  const rows = games.map((game) => pastGame(hub, game));
  fill(
    holder,
    games.length ? h("ul", { class: "tables" }, rows) : aside("None yet."),
    older.length === PAGE && button("Show older games", () => showHistory(hub, holder, games)),
  );
}

/** @param {PastGame} past @param {string | undefined} me */
function outcomeOf({ players, result }, me) {
  if (!result) return "no result";
  const isMine = (/** @type {number} */ seat) => players[seat] === me;
  if (result.gave_up?.some(isMine)) return "lost";
  if (result.winners.length === 0) return "drawn";
  return result.winners.some(isMine) ? "won" : "lost";
}

/** @param {Hub} hub @param {PastGame} past */
function pastGame(hub, past) {
  const { table, game, date, players } = past;
  const outcome = outcomeOf(past, hub.me?.name);
  const label = `Replay table ${table}`;
  const link = h("a", { class: "button", href: tableLink(table), "aria-label": label }, "Replay");
  return tableRow(
    { table, title: hub.game(game).title, names: players, details: [outcome, date] },
    link,
  );
}
