// Connects to the hub, and shows the view that the address asks for.

import { coachView } from "./coach/view.js";
import { consoleMenu, consoleView, unlock } from "./console/view.js";
import { Hub } from "./hub/hub.js";
import { Keyring } from "./hub/keyring.js";
import { followReloads } from "./hub/reloads.js";
import {
  CONSOLE,
  LOBBY,
  linkedRole,
  linkedSecret,
  linkedTable,
  linkedTournament,
  RATINGS,
} from "./routes.js";
import { tableView } from "./table/view.js";
import { followTournaments } from "./tournament/follow.js";
import { tournamentView } from "./tournament/view.js";
import { showConnection } from "./ui/connection.js";
import { button } from "./ui/controls.js";
import { closeDialogs } from "./ui/dialogs.js";
import { byId, fill, h } from "./ui/dom.js";
import { guardAgainstDoubleTaps } from "./ui/double-taps.js";
import { inboxButton } from "./ui/inbox.js";
import { announceNews } from "./ui/news.js";
import { setTitle } from "./ui/title.js";
import { lobbyView } from "./views/lobby.js";
import { openProfile } from "./views/profile.js";
import { ratingsView } from "./views/ratings.js";
import { screenView, screenWelcome } from "./views/screen.js";
import { welcomeView } from "./views/welcome.js";

const role = linkedRole();
const keyring = new Keyring(role);
const hub = new Hub(keyring, role);
const linked = linkedSecret();
let visit = new AbortController();

function show() {
  if (role !== linkedRole() || linkedSecret()) return location.reload();
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  setTitle("kaboard");
  fill(byId("menu"), role === "console" ? consoleMenu(hub) : hub.me && menu(hub.me));
  const main = byId("view");
  fill(main, currentView({ hub, signal: visit.signal }));
  (hub.isIn ? main : main.querySelector("input"))?.focus();
  scrollTo(0, 0);
}

/** @param {Visit} visit */
function currentView(visit) {
  if (role === "console") return consoleView(visit);
  if (role === "screen") return hub.isIn ? screenView(visit) : screenWelcome(visit);
  if (!hub.me) return welcomeView(visit, keyring.recall());
  const table = linkedTable();
  if (table !== null) return tableView(visit, table);
  const tournament = linkedTournament();
  if (tournament !== null) return tournamentView(visit, tournament);
  if (location.hash === RATINGS) return ratingsView(visit);
  return coachView(visit) ?? lobbyView(visit);
}

/** @param {Welcome} me */
function menu(me) {
  const profile = () => openProfile(hub, hub.me ?? me);
  return [
    inboxButton({ hub, signal: visit.signal }),
    h("a", { href: LOBBY }, "Lobby"),
    h("a", { href: RATINGS }, "Ratings"),
    button(me.name, profile, { class: "me", "aria-label": `Your name: ${me.name}` }),
  ];
}

/** Signing out in one tab signs out the others. It removes two keys, but needs only one reload. */
function followSignOut() {
  if (!hub.me || keyring.recall()) return;
  removeEventListener("storage", followSignOut);
  location.reload();
}

if (linked) history.replaceState(null, "", role === "console" ? CONSOLE : LOBBY);
if (linked && role === "player") keyring.keep(linked);
document.body.classList.toggle("projector", role === "screen");
guardAgainstDoubleTaps();
showConnection(hub);
announceNews(hub);
followTournaments(hub);
followReloads(hub, show);
addEventListener("storage", followSignOut);
hub.stayConnected();
await hub.next("connected");
if (linked && role === "console") await unlock(hub, linked);
hub.on("identity", show);
addEventListener("hashchange", show);
show();
