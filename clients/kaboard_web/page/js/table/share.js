// A table's link, as text and as a QR code.

import { isLoopback, publicUrl } from "../hub/address.js";
import { tableLink } from "../routes.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toasts.js";
import { aside, qrCode, row } from "../ui/widgets.js";

/** @param {Hub} hub @param {number} table */
export function sharing(hub, table) {
  const url = new URL(tableLink(table), publicUrl(hub.about));
  return html`<div class="sharing">
    ${qrCode(url)}
    ${reachWarning(url) || aside(`Friends can scan this, or find table ${table} in the lobby.`)}
    ${row(html`<input readonly value=${url.href} aria-label="Link to this table">
      <button type="button" @click=${copy}>Copy</button>`)}
  </div>`;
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
