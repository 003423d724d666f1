// All that waits for the player: in the header, the tab's title and the lobby.

import { goToTable, linkedTable, tableLink } from "../routes.js";
import { aside, button, card, row } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { drawer, fill, h } from "./dom.js";
import { chime, soundIsOn, turnSound } from "./sound.js";
import { countInTitle } from "./title.js";
import { attempt, toast } from "./toasts.js";
import { listed, shownName } from "./words.js";

const MOST_IN_THE_LOBBY = 4;
const MOST_URGENT_FIRST = ["undo", "draw", "move", "invitation", "result"];

/** @type {InboxItem[]} */
let waiting = [];

/** @param {Hub} hub */
export function followInbox(hub) {
  let isFirst = true;
  /** @type {Map<string, HTMLElement>} */
  const toasts = new Map();

  hub.on("inbox", ({ items }) => {
    const known = new Set(waiting.map(key));
    const fresh = isFirst ? [] : items.filter((item) => !known.has(key(item)));
    waiting = [...items].sort((one, other) => urgency(one) - urgency(other));
    isFirst = false;
    countInTitle(items.length);
    if (fresh.some((item) => item.needs !== "invitation")) chime();
    for (const item of fresh) {
      // Invitations have a notification of their own, which the hub keeps to a fair rate.
      if (item.needs === "invitation" || item.table === linkedTable()) continue;
      toasts.set(key(item), toast(phrase(hub, item), goThere(item)));
    }
    dropStaleToasts();
  });

  hub.on("invited", ({ name, table, game }) => {
    chime();
    const join = async () => goToTable(await hub.call("join", { table }));
    const text = `${shownName(name)} is keeping you a seat for ${hub.game(game).title}.`;
    const message = toast(text, button("Join", join, { class: "primary" }));
    toasts.set(key({ table, needs: "invitation" }), message);
  });

  function dropStaleToasts() {
    const current = new Set(elsewhere(waiting).map(key));
    for (const [name, message] of toasts) {
      if (!current.has(name)) message.remove();
      if (!message.isConnected) toasts.delete(name);
    }
  }
  addEventListener("hashchange", dropStaleToasts);

  async function load() {
    hub.emit("inbox", { items: hub.me ? await hub.call("inbox", { follow: true }) : [] });
  }
  hub.on("connected", () => attempt(load, ["offline"]));
  hub.on("identity", () => attempt(load, ["offline"]));
}

/**
 * Shows the items now, and whenever they change.
 * @param {Visit} visit
 * @param {(items: InboxItem[]) => void} show
 */
export function withInbox({ hub, signal }, show) {
  hub.on("inbox", () => show(waiting), signal);
  show(waiting);
}

/**
 * For the header. It counts what isn't on the screen already.
 * @param {Visit} visit
 */
export function inboxButton(visit) {
  const element = button("", () => openInbox(visit), { class: "badge bell" });
  withInbox(visit, (items) => {
    const count = elsewhere(items).length;
    element.setAttribute("aria-label", `Inbox: ${count || "nothing"} waiting`);
    fill(element, count > 0 && h("b", {}, String(count)));
  });
  return element;
}

/**
 * For the top of the lobby, which shows turns in its list of the player's games.
 * @param {Visit} visit
 */
export function inboxCard(visit) {
  const element = h("div", { class: "mine" });
  const draw = drawer(element, (/** @type {InboxItem[]} */ items) => {
    const rest = items.length - MOST_IN_THE_LOBBY;
    const more = rest > 0 && button(`${rest} more…`, () => openInbox(visit), { class: "quiet" });
    const first = items.slice(0, MOST_IN_THE_LOBBY);
    return items.length > 0 && card("Waiting for you", list(visit.hub, first), more);
  });
  withInbox(visit, (items) => draw(items.filter(({ needs }) => needs !== "move")));
  return element;
}

/**
 * The invitation to this table, or to its rematch.
 * @param {number} table
 */
export function invitationAt(table) {
  return waiting.find(
    (it) => it.needs === "invitation" && [it.table, it.rematch_of].includes(table),
  );
}

/** @param {Hub} hub @param {InboxItem} invitation */
function answers(hub, { table }) {
  const join = async () => goToTable(await hub.call("join", { table }));
  const decline = () => hub.call("decline", { table, what: "invitation" });
  return [
    button("Accept", join, { class: "primary", "aria-label": `Accept: table ${table}` }),
    button("Decline", decline, { "aria-label": `Decline: table ${table}` }),
  ];
}

/** @param {Hub} hub @param {InboxItem} item */
export function phrase(hub, { table, game, needs, names, rematch_of }) {
  const [{ title }, who] = [hub.game(game), shownName(names[0] ?? "")];
  return {
    move: `Your turn in ${title}, table ${table}.`,
    undo: `${who} asks to take back a turn in ${title}.`,
    draw: `${who} offers a draw in ${title}.`,
    invitation: `${who} ${rematch_of ? "wants a rematch at" : "invites you to"} ${title}.`,
    result: `${title} at table ${table} has ended.`,
  }[needs];
}

/** @param {Visit} visit */
function openInbox({ hub, signal }) {
  const [items, closed] = [h("div", {}), new AbortController()];
  const sound = h("input", { type: "checkbox", checked: soundIsOn() });
  sound.addEventListener("change", () => turnSound(sound.checked));
  const draw = drawer(items, (/** @type {InboxItem[]} */ all) =>
    all.length ? list(hub, all) : aside("Nothing is waiting for you."),
  );
  const choice = h("label", { class: "switch" }, sound, "Play a sound when something comes");
  const dialog = openDialog("Waiting for you", items, choice);
  dialog.addEventListener("close", () => closed.abort());
  signal.addEventListener("abort", () => closed.abort());
  withInbox({ hub, signal: closed.signal }, (all) => draw(elsewhere(all)));
}

/** @param {Hub} hub @param {InboxItem[]} items */
function list(hub, items) {
  /** @param {InboxItem} item */
  function entry(item) {
    const { table, needs, names } = item;
    const invited = needs === "invitation";
    const detail = invited
      ? h("a", { href: tableLink(table) }, `See table ${table}`)
      : needs === "move" && names.length > 0 && `with ${listed(names)}`;
    const what = h(
      "span",
      { class: "what" },
      h("b", {}, phrase(hub, item)),
      h("small", {}, detail),
    );
    return h("li", {}, what, invited ? row(answers(hub, item)) : goThere(item, `: table ${table}`));
  }
  return h("ul", { class: "tables inbox" }, items.map(entry));
}

/** @param {InboxItem} item @param {string} [which] what tells it from the others in a list */
function goThere({ table, needs }, which = "") {
  const label = needs === "result" ? "See how" : "Go there";
  return h(
    "a",
    { class: "button primary", href: tableLink(table), "aria-label": label + which },
    label,
  );
}

/** @param {InboxItem[]} items */
function elsewhere(items) {
  return items.filter((item) => item.table !== linkedTable());
}

/** @param {Pick<InboxItem, "table" | "needs">} item */
function key({ table, needs }) {
  return `${table} ${needs}`;
}

/** @param {InboxItem} item */
function urgency({ needs }) {
  return MOST_URGENT_FIRST.indexOf(needs);
}
