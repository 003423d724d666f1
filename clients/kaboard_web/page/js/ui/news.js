// Tells a player about things that happen away from the view that they are on.

import { goToTable, tableLink } from "../routes.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { toast } from "./toasts.js";

/** @param {Hub} hub */
export function announceNews(hub) {
  hub.on("notice", ({ text }) => toast(text));

  hub.on("invited", ({ name, table, game }) => {
    const join = async () => goToTable(await hub.call("join", { table }));
    const text = `${name} is keeping you a seat for ${hub.game(game).title}.`;
    dismissOnArrival(toast(text, button("Join", join, { class: "primary" })), table);
  });

  announceTurns(hub);
}

/** @param {Hub} hub */
function announceTurns(hub) {
  /** @type {Map<number, string>} the latest position heard of, by table */
  const positions = new Map();
  /** @type {HTMLElement | undefined} */
  let latest;

  hub.on("state", ({ table, game, status, revision, seat, to_move }) => {
    if (seat === null) return;
    const [before, position] = [positions.get(table), `${status} ${revision}`];
    positions.set(table, position);
    // A state also comes when someone arrives or leaves, this page included. That is no news.
    const isNews = before ? before !== position : hub.me && !hub.me.tables.includes(table);
    if (!isNews || seat !== to_move || location.hash === tableLink(table)) return;
    const link = h("a", { class: "button primary", href: tableLink(table) }, "Go there");
    latest?.remove();
    latest = toast(`Your turn in ${hub.game(game).title}, table ${table}.`, link);
    dismissOnArrival(latest, table);
  });
}

/** @param {HTMLElement} message @param {number} table */
function dismissOnArrival(message, table) {
  function dismiss() {
    if (location.hash === tableLink(table)) message.remove();
    if (!message.isConnected) removeEventListener("hashchange", dismiss);
  }
  addEventListener("hashchange", dismiss);
}
