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

  hub.on("state", ({ table, game, seat, to_move }) => {
    if (seat === null || seat !== to_move || location.hash === tableLink(table)) return;
    const link = h("a", { class: "button primary", href: tableLink(table) }, "Go there");
    dismissOnArrival(toast(`Your turn in ${hub.game(game).title}, table ${table}.`, link), table);
  });
}

/** @param {HTMLElement} message @param {number} table */
function dismissOnArrival(message, table) {
  const dismiss = () => location.hash === tableLink(table) && message.remove();
  addEventListener("hashchange", dismiss, { once: true });
}
