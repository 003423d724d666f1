// A table's link, as text and as a QR code.

import { isLoopback, publicUrl } from "../hub/address.js";
import { tableLink } from "../routes.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toasts.js";
import { aside, qrCode, row } from "../ui/widgets.js";

/**
 * A link for each friend who is invited, and one for anybody unless every free seat is kept.
 * @param {Hub} hub
 * @param {State} state
 */
export function sharing(hub, { table, players, reserved, tokens = [] }) {
  /** @param {string} label @param {string} advice @param {string} [token] */
  function link(label, advice, token) {
    const url = new URL(tableLink(table, token), publicUrl(hub.about));
    return html`<div class="sharing">
      ${qrCode(url)}
      ${reachWarning(url) || aside(advice)}
      ${row(html`<input readonly value=${url.href} aria-label=${label}>
        <button type="button" @click=${copy}>Copy</button>`)}
    </div>`;
  }
  const invitations = tokens.flatMap((token, seat) => {
    const advice = `This is for ${reserved[seat]}. It gives one person that seat, under any name.`;
    return token ? link(`Link for ${reserved[seat]}`, advice, token) : [];
  });
  const isForAnyone = !invitations.length || players.some((it, seat) => !it && !reserved[seat]);
  const advice = `Friends can scan this, or find table ${table} in the lobby.`;
  return [invitations, isForAnyone && link("Link to this table", advice)];
}

/** @param {URL} url */
export function reachWarning(url) {
  const advice = html`Only this computer can join. To let others in, run: <code>kaboard serve --lan</code>`;
  return isLoopback(url.hostname) && aside(advice);
}

/** navigator.clipboard would need HTTPS. @param {{target: HTMLElement}} event */
function copy({ target }) {
  target.parentElement?.querySelector("input")?.select();
  if (document.execCommand("copy")) toast("The link is copied.");
}
