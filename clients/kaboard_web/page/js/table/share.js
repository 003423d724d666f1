// A table's link, as text and as a QR code.

import { isLoopback, publicUrl } from "../hub/address.js";
import { tableLink } from "../routes.js";
import { aside, button, qrCode, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Hub} hub @param {number} table */
export function sharing(hub, table) {
  const url = new URL(tableLink(table), publicUrl(hub.about));
  const link = h("input", { readonly: true, value: url.href, "aria-label": "Link to this table" });
  const copy = button("Copy", () => {
    link.select();
    // navigator.clipboard needs HTTPS.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  const advice =
    reachWarning(url) || aside(`Friends can scan this, or find table ${table} in the lobby.`);
  return h("div", { class: "sharing" }, qrCode(url), advice, row(link, copy));
}

/** @param {URL} url */
export function reachWarning(url) {
  const command = h("code", {}, "kaboard serve --lan");
  const advice = ["Only this computer can join. To let others in, run: ", command];
  return isLoopback(url.hostname) && aside(advice);
}
