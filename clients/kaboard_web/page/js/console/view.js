// The host's console. It signs in with a link that works once, and is no player.

import { signOut } from "../people/profile.js";
import { welcomeCard } from "../people/welcome.js";
import { CONSOLE, linkedTournament, MEMBERS, SCREEN } from "../routes.js";
import { tournamentView } from "../tournament/view.js";
import { html } from "../ui/html.js";
import { setTitle } from "../ui/title.js";
import { onRefusal } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";
import { sentence } from "../ui/words.js";
import { membersView } from "./members.js";
import { roomView } from "./room.js";

const HOW_TO_OPEN = "open the link that kaboard serve printed, or run: kaboard admin console";
const TABS = { [CONSOLE]: "The room", [MEMBERS]: "Members" };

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
  if (!isIn) {
    return welcomeCard("The host’s console", html`<p>${sentence(refusal || HOW_TO_OPEN)}</p>`);
  }
  const tournament = linkedTournament();
  if (tournament !== null) return tournamentView(visit, tournament, { asHost: true });
  const current = location.hash === MEMBERS ? MEMBERS : CONSOLE;
  const tabs = Object.entries(TABS).map(
    ([link, title]) =>
      html`<a href=${link} aria-current=${link === current && "page"}>${title}</a>`,
  );
  return html`<div class="stack console">
    <h1>The host’s console</h1>
    <nav class="tabs" aria-label="Console">${tabs}</nav>
    ${current === MEMBERS ? membersView(visit) : roomView(visit)}
  </div>`;
}

/** @param {Hub} hub */
export function consoleMenu(hub) {
  return (
    hub.isIn &&
    html`${linkedTournament() !== null && html`<a href=${CONSOLE}>Console</a>`}
      <a href=${SCREEN} target="_blank">Projector</a>
      ${button("Lock", () => signOut(hub), { class: "me lock" })}`
  );
}
