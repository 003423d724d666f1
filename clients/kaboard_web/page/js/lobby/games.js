// The games in the lobby, each with the quickest ways to start it.

import { courseLink, goToTable } from "../routes.js";
import { Board } from "../scene/board.js";
import { edition } from "../scene/faces.js";
import { openRules } from "../table/rules.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, live, render } from "../ui/html.js";
import { attempt } from "../ui/toasts.js";
import { button, row } from "../ui/widgets.js";
import { capitalised, settings, skills } from "../ui/words.js";
import { openNewTable } from "./new-table.js";
import { aboutTable, joinButton, tableRow } from "./tables.js";

/** Any further games get small tiles, so that the tables and people stay near the top. */
const MOST_CARDS = 3;
const COVER_COLOURS = 5;

/** @param {Visit} visit */
export function gameList({ hub }) {
  const element = container("div", "shelf");
  const hasRoom = hub.games.length <= MOST_CARDS;
  // Games with lessons are the ones that a newcomer can start without help.
  const teachable = hub.games.filter(({ lessons }) => lessons > 0);
  const featured = hasRoom ? hub.games : teachable.slice(0, MOST_CARDS - 1);
  const others = hub.games.filter((game) => !featured.includes(game));
  const pictures = new Map(hub.games.map((game) => [game, picture(game)]));
  /** @type {Map<string, string>} by game, the computer's level that this person last chose */
  const levels = new Map();

  /** @param {Game} game @param {Child} art */
  function cover(game, art) {
    const colour = hub.games.indexOf(game) % COVER_COLOURS;
    return html`<span class="cover" data-colour=${colour}>${art}<b>${game.title}</b></span>`;
  }

  /** @param {Game} game */
  function card(game) {
    return html`<article class="card game" aria-label=${game.title}>
      <h2>${cover(game, pictures.get(game))}</h2>
      ${waysToStart(hub, game, levels)}
    </article>`;
  }

  /** @param {Game} game */
  function tile(game) {
    const open = () =>
      openDialog(game.title, html`<div class="game">${waysToStart(hub, game, levels)}</div>`);
    return button(cover(game, pictures.get(game)), open, { class: "tile" });
  }

  function draw() {
    render(
      html`
        ${featured.length > 0 && html`<div class="games">${featured.map(card)}</div>`}
        ${others.length > 0 && html`<div class="tiles" role="group" aria-label="More games">${others.map(tile)}</div>`}`,
      element,
    );
  }

  draw();
  attempt(async () => {
    for (const { game, players } of await hub.call("history")) {
      const level = players.find((name) => skills(hub).includes(name));
      if (level && !levels.has(game)) levels.set(game, level);
    }
    draw();
  }, ["offline", "limit"]);
  return element;
}

/** @param {Hub} hub @param {Game} game @param {Map<string, string>} levels */
function waysToStart(hub, game, levels) {
  const level = () => levels.get(game.name) ?? skills(hub)[0];
  const playComputer = async () =>
    goToTable(await hub.call("create", { game: game.name, fill: level() }));
  /** @param {{target: HTMLSelectElement}} event */
  const chooseLevel = ({ target }) => levels.set(game.name, target.value);
  const choices = skills(hub).map(
    (it) => html`<option value=${it} .selected=${live(it === level())}>${capitalised(it)}</option>`,
  );
  return html`
    <p>${game.summary}</p>
    ${row(
      button("Play the computer", playComputer, { class: "primary" }),
      html`<select aria-label="The computer’s level" @change=${chooseLevel}>${choices}</select>`,
    )}
    ${button("Play a person", () => playPerson(hub, game))}
    ${row(
      button("Set up a table…", () => openNewTable(hub, game), { class: "quiet" }),
      game.lessons + game.puzzles > 0 &&
        html`<a class="button quiet" href=${courseLink(game.name)}>Learn</a>`,
      button("Rules", () => openRules(hub, game.name), { class: "quiet" }),
    )}`;
}

/**
 * Whoever is waiting already is offered first, even if they want other options or a clock.
 * @param {Hub} hub
 * @param {Game} game
 */
async function playPerson(hub, game) {
  const seek = async () => goToTable(await hub.call("seek", { game: game.name }));
  const tables = await hub.call("waiting", { game: game.name });
  const areAllUnusual = tables.every((table) => settings(table, game).length > 0);
  if (!tables.length || !areAllUnusual) return seek();
  const rows = tables.map((it) => tableRow(aboutTable(hub, it), joinButton(hub, it.table)));
  const list = html`<ul class="tables">${rows}</ul>`;
  openDialog("Already waiting", list, button("Wait for someone else", seek));
}

/**
 * The game's own board or cards, some way into a game.
 * @param {Game} game
 */
function picture({ name }) {
  const art = Object.assign(container("span", "art"), { inert: true, ariaHidden: "true" });
  async function load() {
    const response = await fetch(`games/${encodeURIComponent(name)}/sample${edition()}`);
    /** @type {Scene} */
    const scene = await response.json();
    const board = new Board(name);
    const fullestFirst = scene.hands.sort((one, other) => other.cards.length - one.cards.length);
    board.show({ ...scene, hands: fullestFirst.slice(0, 1) }, false);
    const { element } = scene.grid ? board : board.hands;
    for (const cell of element.querySelectorAll("[data-cell]")) cell.removeAttribute("data-cell");
    art.append(element);
  }
  // A cover is whole without its picture, so a failure is not worth a message.
  load().catch(() => {});
  return art;
}
