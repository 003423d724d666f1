// The links between the lobby, the player's finished games and the ratings.

import { FINISHED, LOBBY, RATINGS } from "../routes.js";
import { html } from "../ui/html.js";

const TABS = { [LOBBY]: "Play", [FINISHED]: "Finished games", [RATINGS]: "Ratings" };

/** @param {string} current */
export function tabs(current) {
  const links = Object.entries(TABS).map(
    ([href, text]) => html`<a href=${href} aria-current=${href === current && "page"}>${text}</a>`,
  );
  return html`<nav class="tabs" aria-label="Lobby">${links}</nav>`;
}
