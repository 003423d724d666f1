// For a projector: how to join, and the games that are being played.

import { publicUrl } from "../hub/address.js";
import { followLobby } from "../hub/glance.js";
import { isAttended } from "../hub/seating.js";
import { tournamentLink } from "../routes.js";
import { Display } from "../table/display.js";
import { follow } from "../table/follow.js";
import { reachWarning } from "../table/share.js";
import { topBoards, tournamentPanel } from "../tournament/screen.js";
import { form, qrCode, submitButton } from "../ui/controls.js";
import { drawer, h } from "../ui/dom.js";
import { headline } from "../ui/words.js";
import { hubPassword, welcomeCard } from "./welcome.js";

const ARRANGE_MS = 1_000;
const AT_ONCE = 6;
const BESIDE_A_TOURNAMENT = 2;
const PAGE_MS = 20_000;
const RESULT_MS = 10_000;

/**
 * Lets the screen in with no name, asking only for the hub's password.
 * @param {Visit} visit
 */
export function screenWelcome({ hub }) {
  const password = hubPassword(hub);
  const start = () => hub.signIn({ name: "", password: password.read() });
  const entry = form(start, password.field, submitButton("Show the games"));
  if (!password.field) setTimeout(() => entry.requestSubmit());
  return welcomeCard("Projector screen", entry);
}

/** @param {Visit} visit */
export function screenView(visit) {
  const { hub } = visit;
  const join = h("section", { class: "join" });
  const live = h("section", { class: "live", "aria-label": "Live games" });
  const drawJoin = drawer(join, joining);
  /** @type {Map<number, ReturnType<typeof liveGame>>} */
  const shown = new Map();

  /** @type {Listing[]} */
  let playing = [];
  let counts = { playing: 0, open: 0 };
  /** @type {Tournament | null} */
  let featured = null;
  const screen = h("div", { class: "screen" });

  function arrange() {
    const room = featured ? BESIDE_A_TOURNAMENT : AT_ONCE;
    const top = featured ? topBoards(featured).slice(0, room) : [];
    const wanted = top.length ? top : currentPage(playing, room);
    const toEnter = featured && featured.status !== "over" ? featured.tournament : null;
    screen.classList.toggle("featuring", featured !== null);
    drawJoin({ about: hub.about, ...counts, toEnter });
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
      const game = liveGame(visit, listing);
      shown.set(listing.table, game);
      live.append(game.element);
    }
    live.dataset.count = String(shown.size);
  }
  followLobby(visit, ({ tally, ...glance }) => {
    playing = glance.playing.filter(isAttended);
    counts = { playing: tally.playing - tally.deserted, open: tally.open };
    arrange();
  });
  // Pages turn and results are taken down while nothing changes at the hub.
  const timer = setInterval(arrange, ARRANGE_MS);
  visit.signal.addEventListener("abort", () => clearInterval(timer));
  const panel = tournamentPanel(visit, (tournament) => {
    featured = tournament;
    arrange();
  });
  screen.append(join, panel, live);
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

/** @param {{about: About, playing: number, open: number, toEnter: number | null}} hub */
function joining({ about, playing, open, toEnter }) {
  const url = publicUrl(about);
  const [telnet] = about.addresses.telnet;
  return [
    h("h1", {}, "Scan to play"),
    qrCode(toEnter === null ? url : new URL(tournamentLink(toEnter), url)),
    h("p", { class: "address" }, url.href.replace(/^http:\/\/|\/$/g, "")),
    telnet && h("p", {}, "or ", h("code", {}, `telnet ${telnet.host} ${telnet.port}`)),
    toEnter !== null && telnet && h("p", {}, "then ", h("code", {}, `enter ${toEnter}`)),
    about.password && h("p", {}, "Ask your host for the password."),
    reachWarning(url),
    h("p", { class: "tally" }, `Playing: ${playing} · Waiting for players: ${open}`),
  ];
}

/** @param {Visit} visit @param {{table: number, game: string}} listing */
function liveGame({ hub, signal }, { table, game }) {
  const watching = new AbortController();
  signal.addEventListener("abort", () => watching.abort(), { signal: watching.signal });
  const display = new Display(game, watching.signal);
  const status = h("p", { class: "verdict" });
  const layout = h(
    "div",
    { class: "card" },
    h("h2", {}, hub.game(game).title, " ", h("small", {}, `Table ${table}`)),
    display.seats.element,
    // Nothing here can be played, so the cells stay out of the Tab key's way.
    h("div", { class: "stage", inert: true }, display.board.element, display.board.hands.element),
    display.panels,
    status,
  );
  const element = h("article", {}, layout);

  /** @param {State} state @param {number} arrived */
  function show(state, arrived) {
    element.classList.toggle("finished", state.result !== null);
    status.textContent = headline(state);
    return display.show(state, arrived) ?? 0;
  }
  follow({ hub, signal: watching.signal }, table, show, (reason) => status.replaceChildren(reason));

  return {
    element,
    lastSeen: performance.now(),
    stop() {
      watching.abort();
      element.remove();
    },
  };
}
