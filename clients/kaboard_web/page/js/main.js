// Connects to the hub, and shows the view that the address asks for.

import { coachView } from "./coach/view.js";
import { consoleMenu, consoleView, unlock } from "./console/view.js";
import { followReloads } from "./hub/feeds.js";
import { Hub } from "./hub/hub.js";
import { Keyring } from "./hub/keyring.js";
import { finishedView } from "./lobby/finished.js";
import { ratingsView } from "./lobby/ratings.js";
import { lobbyView } from "./lobby/view.js";
import { openProfile, signOut } from "./people/profile.js";
import { welcomeView } from "./people/welcome.js";
import { projectorView, projectorWelcome } from "./projector/view.js";
import {
  CONSOLE,
  FINISHED,
  LOBBY,
  linkedCredentials,
  linkedRole,
  linkedTable,
  linkedTournament,
  RATINGS,
} from "./routes.js";
import { announceAnswers } from "./table/offers.js";
import { tableView } from "./table/view.js";
import { followTournaments } from "./tournament/follow.js";
import { tournamentView } from "./tournament/view.js";
import { announceChat } from "./ui/chat.js";
import { showConnection } from "./ui/connection.js";
import { closeDialogs } from "./ui/dialogs.js";
import { guardAgainstDoubleTaps } from "./ui/double-taps.js";
import { byId, html, render } from "./ui/html.js";
import { followInbox, inboxButton } from "./ui/inbox.js";
import { enableSound, muteButton } from "./ui/sound.js";
import { setTitle } from "./ui/title.js";
import { announce } from "./ui/toasts.js";
import { button } from "./ui/widgets.js";

const role = linkedRole();
const keyring = new Keyring(role);
const hub = new Hub(keyring, role);
const linked = linkedCredentials();
const main = byId("view");
let visit = new AbortController();

function show() {
  if (role !== linkedRole() || linkedCredentials()) return location.reload();
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  setTitle("kaboard");
  drawMenu();
  render(currentView({ hub, signal: visit.signal }), main);
  const firstEmptyField = [...main.querySelectorAll("input")].find(({ value }) => !value);
  (hub.isIn ? main : firstEmptyField)?.focus();
  scrollTo(0, 0);
}

/** @param {Visit} visit */
function currentView(visit) {
  if (role === "console") return consoleView(visit);
  if (role === "screen") return hub.isIn ? projectorView(visit) : projectorWelcome(visit);
  if (!hub.me) return welcomeView(visit, keyring.recall());
  const table = linkedTable();
  if (table !== null) return tableView(visit, table);
  const tournament = linkedTournament();
  if (tournament !== null) return tournamentView(visit, tournament);
  if (location.hash === FINISHED) return finishedView(visit);
  if (location.hash === RATINGS) return ratingsView(visit);
  return coachView(visit) ?? lobbyView(visit);
}

function drawMenu() {
  render(role === "console" ? consoleMenu(hub) : hub.me && playerMenu(hub.me), byId("menu"));
}

/** @param {Welcome} me */
function playerMenu(me) {
  return html`
    ${muteButton(drawMenu)}
    ${inboxButton({ hub, signal: visit.signal })}
    <a href=${LOBBY}>Lobby</a>
    ${button(me.name, () => openProfile(hub, me), { class: "me", label: `Your name: ${me.name}` })}`;
}

/** A phone's keyboard slides the page up, and would take the clocks out of view with it. */
function followKeyboard() {
  const top = `${visualViewport?.offsetTop}px`;
  document.documentElement.style.setProperty("--visible-top", top);
}

if (linked) history.replaceState(null, "", role === "console" ? CONSOLE : LOBBY);
if (linked && role === "player") keyring[linked.secret ? "keep" : "askFor"](linked);
document.body.classList.toggle("projector", role === "screen");
guardAgainstDoubleTaps();
showConnection(hub, () => signOut(hub));
if (role === "player") enableSound(hub);
hub.on("notice", ({ text }) => announce(text));
followInbox(hub);
announceAnswers(hub);
announceChat(hub);
followTournaments(hub);
followReloads(hub, show);
keyring.onSignOutElsewhere(() => location.reload());
visualViewport?.addEventListener("scroll", followKeyboard);
hub.stayConnected();
await hub.next("connected");
if (linked && role === "console") await unlock(hub, linked);
main.replaceChildren();
if (role === "player")
  for (const change of /** @type {const} */ (["inbox", "about"])) hub.on(change, drawMenu);
hub.on("identity", show);
addEventListener("hashchange", show);
show();
