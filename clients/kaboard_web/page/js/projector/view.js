// For a projector: how to join, the games that are being played, and a tournament if one is on.

import { publicUrl } from "../hub/address.js";
import { followLobby, isAttended } from "../hub/feeds.js";
import { roomPassword, welcomeCard } from "../people/welcome.js";
import { tournamentLink } from "../routes.js";
import { Display } from "../table/display.js";
import { follow } from "../table/follow.js";
import { reachWarning } from "../table/share.js";
import { container, html, render, repeat } from "../ui/html.js";
import { form, qrCode, submitButton } from "../ui/widgets.js";
import { headline } from "../ui/words.js";
import { fit } from "./fit.js";
import { followProjector, topBoards, tournamentPanel } from "./tournament.js";

const DRAW_MS = 1_000;
const PAGE_MS = 20_000;
const RESULT_MS = 10_000;
/** A narrower window shows four games at once, not six, to leave room for the names. */
const WIDE_PIXELS = 1400;

/**
 * Lets the screen in with no name, asking only for the hub's password.
 * @param {Visit} visit
 */
export function projectorWelcome({ hub }) {
  /** @param {Record<string, string>} values */
  const start = ({ password }) => hub.signIn({ name: "", password });
  const entry = container("div");
  render(form(start, roomPassword(hub), submitButton("Show the games")), entry);
  if (!hub.about.password) setTimeout(() => entry.querySelector("form")?.requestSubmit());
  return welcomeCard("Projector screen", entry);
}

/** @param {Visit} visit */
export function projectorView(visit) {
  const { hub, signal } = visit;
  const screen = container("div", "screen");
  /** @type {Map<number, ReturnType<typeof liveGame>>} */
  const shown = new Map();
  /** @type {Listing[]} */
  let playing = [];
  let counts = { playing: 0, open: 0 };
  /** @type {import("../tournament/follow.js").Watched | null} */
  let featured = null;

  function draw() {
    chooseGames();
    const takesEntries = featured?.status !== "over" && featured?.format !== "ladder";
    const games = repeat(
      shown,
      ([table]) => table,
      ([, game]) => game.element,
    );
    screen.classList.toggle("featuring", featured !== null);
    render(
      html`
        ${joining(hub.about, counts, takesEntries ? featured?.tournament : undefined)}
        ${featured && tournamentPanel(featured)}
        <section class="live" aria-label="Live games" data-count=${shown.size}>${games}</section>`,
      screen,
    );
    for (const box of screen.querySelectorAll(".fitted")) fit(/** @type {HTMLElement} */ (box));
  }

  /** A game that has ended stays for a moment, to show its result. */
  function chooseGames() {
    const room = featured ? 1 : innerWidth < WIDE_PIXELS ? 4 : 6;
    const top = featured ? topBoards(featured).slice(0, room) : [];
    const wanted = top.length ? top : currentPage(playing, room);
    for (const [table, game] of shown) {
      const isThis = (/** @type {{table: number}} */ listing) => listing.table === table;
      if (playing.some(isThis)) game.lastSeen = performance.now();
      const showsResult = !playing.some(isThis) && performance.now() - game.lastSeen < RESULT_MS;
      if (shown.size <= room && (wanted.some(isThis) || showsResult)) continue;
      game.stop();
      shown.delete(table);
    }
    for (const listing of wanted) {
      if (shown.has(listing.table) || shown.size >= room) continue;
      shown.set(listing.table, liveGame(visit, listing));
    }
  }

  followLobby(visit, ({ tally, ...lobby }) => {
    playing = lobby.playing.filter(isAttended);
    counts = { playing: tally.playing - tally.deserted, open: tally.open };
    draw();
  });
  followProjector(visit, (tournament) => {
    featured = tournament;
    draw();
  });
  // Pages turn and results are taken down while nothing changes at the hub.
  const timer = setInterval(draw, DRAW_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("resize", draw, { signal });
  return screen;
}

/**
 * With more games than fit, they take turns.
 * @param {Listing[]} tables
 * @param {number} room
 */
function currentPage(tables, room) {
  const page = Math.floor(performance.now() / PAGE_MS) % Math.ceil(tables.length / room);
  const start = Math.max(0, Math.min(page * room, tables.length - room));
  return tables.slice(start, start + room);
}

/**
 * @param {About} about
 * @param {{playing: number, open: number}} counts
 * @param {number} [toEnter] the tournament that newcomers are sent to
 */
function joining(about, { playing, open }, toEnter) {
  const url = publicUrl(about);
  const [[telnet], [ssh]] = [about.addresses.telnet, about.addresses.ssh];
  return html`<section class="join">
    <h1>Scan to play</h1>
    ${qrCode(toEnter ? new URL(tournamentLink(toEnter), url) : url)}
    <p class="address">${url.href.replace(/^http:\/\/|\/$/g, "")}</p>
    ${telnet && html`<p>or <code>telnet ${telnet.host} ${telnet.port}</code></p>`}
    ${ssh && html`<p>or <code>ssh -p ${ssh.port} NAME@${ssh.host}</code></p>`}
    ${telnet && !!toEnter && html`<p>then <code>enter ${toEnter}</code></p>`}
    ${about.password && html`<p>Ask your host for the password.</p>`}
    ${reachWarning(url)}
    <p class="tally">Playing: ${playing} · Waiting for players: ${open}</p>
  </section>`;
}

/** @param {Visit} visit @param {{table: number, game: string}} listing */
function liveGame({ hub, signal }, { table, game }) {
  const watching = new AbortController();
  signal.addEventListener("abort", () => watching.abort(), { signal: watching.signal });
  const display = new Display(game, watching.signal);
  const element = container("article");

  /** Nothing here can be played, so `inert` keeps the cells out of the Tab key's way. */
  /** @param {string} verdict */
  function draw(verdict) {
    render(
      html`<div class="card">
        <h2>${hub.game(game).title} <small>Table ${table}</small></h2>
        ${display.seats.element}
        <div class="stage" inert>${display.board.element}${display.board.hands.element}</div>
        ${display.panels}
        <p class="verdict">${verdict}</p>
      </div>`,
      element,
    );
  }

  /** @param {State} state @param {number} arrived */
  function show(state, arrived) {
    element.classList.toggle("finished", state.result !== null);
    draw(headline(state));
    return display.show(state, arrived) ?? 0;
  }
  follow({ hub, signal: watching.signal }, table, show, draw);
  return { element, lastSeen: performance.now(), stop: () => watching.abort() };
}
