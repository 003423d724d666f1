// The first thing that a player sees: games to start, tables to join, and who is here.

import { followLobby, isAttended } from "../hub/feeds.js";
import { goToTable, LOBBY, SCREEN, tableLink, tournamentLink } from "../routes.js";
import { tournamentLists } from "../tournament/list.js";
import { chatCard } from "../ui/chat.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, render, repeat } from "../ui/html.js";
import { inboxCard, invitationAt, isMyTurn, withInbox } from "../ui/inbox.js";
import { aside, button, card } from "../ui/widgets.js";
import { quantity } from "../ui/words.js";
import { gameList } from "./games.js";
import { teamsOf } from "./new-table.js";
import { aboutTable, joinButton, tableList, tableRow } from "./tables.js";
import { tabs } from "./tabs.js";

/** @type {Lobby} */
const EMPTY = {
  mine: [],
  open: [],
  playing: [],
  joinable: [],
  people: [],
  bots: [],
  tally: { open: 0, playing: 0, deserted: 0, people: 0 },
};

/** @param {Visit} visit */
export function lobbyView(visit) {
  const { hub } = visit;
  const element = container("div", "lobby");
  const games = gameList(visit);
  const tournaments = tournamentLists(visit, tournamentLink);
  const chat = chatCard(visit, null);
  let lobby = EMPTY;

  // The tables come after the games, so that a new one never moves a button under a finger.
  function draw() {
    const { mine, bots, people, tally } = lobby;
    const listed = [...lobby.open, ...lobby.playing];
    // The player's own tables and invitations have cards of their own.
    const tables = listed
      .filter(({ table }) => !mine.some((own) => own.table === table) && !invitationAt(table))
      .map((listing) => ({ ...listing, can_join: lobby.joinable.includes(listing.table) }))
      .sort((one, other) => order(one) - order(other));
    const [offer, place] = whatIsOn(tables.filter(isAttended), bots);
    const scrollThere = () => element.querySelector(`[aria-label="${place}"]`)?.scrollIntoView();
    render(
      html`
        ${tabs(LOBBY)}
        <div class="greeting">
          <h1>What shall we play, ${hub.me?.name}?</h1>
          ${button(`${offer} ↓`, scrollThere, { class: "quiet" })}
        </div>
        <div class="mine">${[inboxCard(visit), mine.length > 0 && myGames(hub, mine)]}</div>
        ${tournaments.current}
        ${games}
        <div class="stack">
          ${otherTables(hub, tables, tally.open + tally.playing - listed.length)}
          ${bots.length > 0 && botsCard(hub, bots)}
          ${tournaments.all}
        </div>
        <div class="stack">${peopleCard(people, tally.people)}${chat}</div>`,
      element,
    );
  }

  followLobby(visit, (latest) => {
    lobby = latest;
    draw();
  });
  withInbox(visit, draw);
  return element;
}

/**
 * The best reason to scroll down, and the title of the card that it leads to.
 * @param {Listing[]} tables @param {StayingBot[]} bots
 */
function whatIsOn(tables, bots) {
  const open = tables.filter((table) => table.can_join).length;
  const live = tables.filter((table) => table.status === "playing").length;
  if (open) return [`${quantity(open, "table")} to join`, "Tables"];
  if (bots.length) return [`${quantity(bots.length, "bot")} to play`, "Bots to play"];
  return live ? [`${quantity(live, "game")} to watch`, "Tables"] : ["Who is here", "Here now"];
}

/**
 * Tables to join come first, and those whose people have all left come last.
 * @param {Listing} table
 */
function order(table) {
  return isAttended(table) ? Number(!table.can_join) : 2;
}

/** @param {Hub} hub @param {Listing[]} tables */
function myGames(hub, tables) {
  const list = tableList(tables, (it) => {
    const link = isMyTurn(it.table) ? linkTo(it, "Your turn", "primary") : linkTo(it, "Return");
    return tableRow(aboutTable(hub, it), link);
  });
  return card("Your games", list);
}

/** @param {Hub} hub @param {Listing[]} tables @param {number} unlisted */
function otherTables(hub, tables, unlisted) {
  if (!tables.length) return card("Tables", aside("Nobody else has a table yet."));
  const list = tableList(tables, (it) =>
    tableRow(aboutTable(hub, it), it.can_join ? joinButton(hub, it.table) : linkTo(it, "Watch")),
  );
  return card("Tables", list, unlisted > 0 && aside(`and ${unlisted} more`));
}

/** @param {Listing} listing @param {string} text */
function linkTo({ table }, text, style = "") {
  return html`<a class="button ${style}" href=${tableLink(table)}
    aria-label="${text}: table ${table}">${text}</a>`;
}

/** @param {Visitor[]} people @param {number} count */
function peopleCard(people, count) {
  const names = people.map(
    ({ name, shown_name, kind }) =>
      html`<li>${shown_name ?? name}${kind === "bot" && html`<small> bot</small>`}</li>`,
  );
  const more = count > people.length && html`<li>and ${count - people.length} more</li>`;
  return card(
    "Here now",
    html`<ul class="people">${names}${more}</ul>`,
    html`<a href=${SCREEN} target="_blank">Open the projector screen</a>`,
  );
}

/** @param {Hub} hub @param {StayingBot[]} bots */
function botsCard(hub, bots) {
  const rows = repeat(
    bots,
    ({ name }) => name,
    (bot) => botRow(hub, bot),
  );
  return card("Bots to play", html`<ul class="tables bots">${rows}</ul>`);
}

/** @param {Hub} hub @param {StayingBot} bot */
function botRow(hub, { name, games }) {
  const offers = Object.entries(games).map(([game, rating]) => ({
    text: `${hub.game(game).title}${rating === null ? "" : `, rated ${rating}`}`,
    async play() {
      const seats = (await teamsOf(hub.game(game), {})).flat();
      goToTable(await hub.call("create", { game, opponents: seats.slice(1).map(() => name) }));
    },
  }));
  const buttons = offers.map(({ text, play }) => button(text, play));
  const choose = () => openDialog(`Play ${name} at`, html`<div class="stack">${buttons}</div>`);
  return html`<li>
    <span class="what"><b>${name}</b> <small>${offers.map(({ text }) => text).join(" · ")}</small></span>
    ${button("Play", offers.length === 1 ? offers[0].play : choose, { label: `Play ${name}` })}
  </li>`;
}
