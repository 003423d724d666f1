// The host's console. It signs in with a link that works once, and is no player.

import { CONSOLE, consoleLink, linkedTournament, SCREEN } from "../routes.js";
import { tournamentLists } from "../tournament/list.js";
import { tournamentView } from "../tournament/view.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { setTitle } from "../ui/title.js";
import { onRefusal } from "../ui/toasts.js";
import { sentence } from "../ui/words.js";
import { welcomeCard } from "../views/welcome.js";
import { classCard } from "./class-list.js";
import { roomCards } from "./room.js";

const HOW_TO_OPEN = "open the link that kaboard serve printed, or run: kaboard admin console";

/**
 * Changes the link for a key, unless this browser has one already.
 * @param {Hub} hub
 * @param {Credentials} link
 */
export function unlock(hub, link) {
  return onRefusal(
    () => hub.isIn || hub.signIn(link),
    (message) => {
      hub.refusal = message;
    },
  );
}

/** @param {Visit} visit */
export function consoleView(visit) {
  const { isIn, refusal } = visit.hub;
  setTitle("Console · kaboard");
  if (!isIn) return welcomeCard("The host’s console", h("p", {}, sentence(refusal || HOW_TO_OPEN)));
  const tournament = linkedTournament();
  if (tournament !== null) return tournamentView(visit, tournament, { asHost: true });
  const tournaments = tournamentLists(visit, consoleLink);
  const cards = roomCards(visit);
  return h(
    "div",
    { class: "lobby console" },
    h("div", { class: "greeting" }, h("h1", {}, "The host’s console")),
    cards.alerts,
    tournaments.current,
    h("div", { class: "stack" }, cards.room, cards.people, classCard(visit.hub)),
    h("div", { class: "stack" }, tournaments.all, cards.chat, cards.tables),
  );
}

/** @param {Hub} hub */
export function consoleMenu(hub) {
  async function lock() {
    await hub.signOut();
    location.reload();
  }
  const projector = h("a", { href: SCREEN, target: "_blank" }, "Projector");
  return (
    hub.isIn && [
      h("a", { href: CONSOLE }, "Console"),
      projector,
      button("Lock", lock, { class: "me" }),
    ]
  );
}
