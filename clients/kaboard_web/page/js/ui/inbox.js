// All that waits for the player: in the header, the tab's title and the lobby.

import { joinButton } from "../lobby/tables.js";
import { linkedTable, tableLink } from "../routes.js";
import { openDialog } from "./dialogs.js";
import { container, html, render, repeat } from "./html.js";
import { play } from "./sound.js";
import { countInTitle } from "./title.js";
import { attempt, toast } from "./toasts.js";
import { aside, button, card, row } from "./widgets.js";
import { listed, settings } from "./words.js";

const MOST_IN_THE_LOBBY = 4;
const LONGEST_WAIT_FOR_THE_INBOX_MS = 1_000;
const MOST_URGENT_FIRST = ["undo", "draw", "move", "invitation", "result"];

/** @type {InboxItem[]} */
let waiting = [];
/** The inbox leaves out a turn at the table on show, since that table's states tell of it. */
let hasTurnOnShow = false;
/** @type {number | null} a table that the player left on their turn, so that the turn is no news */
let leftOnTurn = null;
/** @type {Map<number, string>} why tables were closed, which their states say and the inbox doesn't */
const closings = new Map();

/** @param {Hub} hub */
export function followInbox(hub) {
  let isFirst = true;
  /** @type {Map<string, HTMLElement>} */
  const toasts = new Map();

  hub.on("state", ({ table, closed }) => closed && closings.set(table, closed));

  hub.on("inbox", ({ items }) => {
    const known = new Set(waiting.map(key));
    if (leftOnTurn !== null) known.add(key({ table: leftOnTurn, needs: "move" }));
    // Invitations have a notification of their own, which the hub keeps to a fair rate.
    const fresh = items.filter(
      (it) => !isFirst && !known.has(key(it)) && it.needs !== "invitation",
    );
    waiting = [...items].sort((one, other) => urgency(one) - urgency(other));
    isFirst = false;
    countInTitle(items.length + Number(hasTurnOnShow));
    if (fresh.some(needsAChime)) play("chime");
    for (const item of elsewhere(fresh)) {
      toasts.set(key(item), toast(phrase(hub, item), goThere(item)));
    }
    dropStaleToasts();
  });

  hub.on("invited", async (invitation) => {
    const { name, shown_name = name, table, game } = invitation;
    play("chime");
    // The page may show the invitation by itself once the inbox has it, which is just after this.
    if (!invitationAt(table)) await hub.next("inbox", LONGEST_WAIT_FOR_THE_INBOX_MS);
    const item = invitationAt(table);
    if (item && (isAt(item, linkedTable()) || isListedInView(item))) return;
    const terms = termsOf(hub, invitation).join(", ");
    const text = `${shown_name} invites you to ${hub.game(game).title}${terms && ` (${terms})`}.`;
    toasts.set(key({ table, needs: "invitation" }), toast(text, joinButton(hub, table)));
  });

  /** A toast goes once it is answered, or once the view itself says the same. */
  function dropStaleToasts() {
    const current = new Set(elsewhere(waiting).map(key));
    for (const [name, message] of toasts) {
      if (!current.has(name)) message.remove();
      if (!message.isConnected) toasts.delete(name);
    }
  }
  addEventListener("hashchange", dropStaleToasts);

  async function load() {
    const wishes = { follow: true, skip_watched: true };
    hub.emit("inbox", { items: hub.me ? await hub.call("inbox", wishes) : [] });
  }
  hub.on("connected", () => attempt(load, ["offline"]));
  hub.on("identity", () => attempt(load, ["offline"]));
}

/** @param {boolean} hasTurn whether the player is to move at the table on show */
export function noteTurnOnShow(hasTurn) {
  if (hasTurn && !hasTurnOnShow && document.hidden) play("chime");
  hasTurnOnShow = hasTurn;
  countInTitle(waiting.length + Number(hasTurn));
}

/** @param {number} table the one that was on show until now */
export function noteLeaving(table) {
  leftOnTurn = hasTurnOnShow ? table : null;
  noteTurnOnShow(false);
}

/**
 * Draws now, and whenever what is waiting changes.
 * @param {Visit} visit
 * @param {() => void} draw
 */
export function withInbox({ hub, signal }, draw) {
  hub.on("inbox", draw, signal);
  draw();
}

/** @param {number} table */
export function isMyTurn(table) {
  return waiting.some((item) => item.table === table && item.needs === "move");
}

/**
 * The invitation to this table, or to its rematch.
 * @param {number} table
 */
export function invitationAt(table) {
  return waiting.find((item) => item.needs === "invitation" && isAt(item, table));
}

/**
 * For the header. It counts what isn't on the screen already.
 * @param {Visit} visit
 */
export function inboxButton(visit) {
  const count = elsewhere(waiting).length;
  const options = { class: "badge bell", label: `Inbox: ${count || "nothing"} waiting` };
  return button(count > 0 && html`<b>${count}</b>`, () => openInbox(visit), options);
}

/**
 * For the top of the lobby, which shows turns in its list of the player's games.
 * @param {Visit} visit
 */
export function inboxCard(visit) {
  const items = waiting.filter(({ needs }) => needs !== "move");
  const rest = items.length - MOST_IN_THE_LOBBY;
  const more = rest > 0 && button(`${rest} more…`, () => openInbox(visit), { class: "quiet" });
  const first = items.slice(0, MOST_IN_THE_LOBBY);
  return items.length > 0 && card("Waiting for you", list(visit.hub, first), more);
}

/** @param {Hub} hub @param {InboxItem} item */
export function phrase(hub, { table, game, needs, names, shown_name, rematch_of }) {
  const [{ title }, who] = [hub.game(game), shown_name ?? names[0]];
  return {
    move: `Your turn in ${title}, table ${table}.`,
    undo: `${who} asks to take back a turn in ${title}.`,
    draw: `${who} offers a draw in ${title}.`,
    invitation: `${who} ${rematch_of ? "wants a rematch at" : "invites you to"} ${title}.`,
    result: closings.has(table)
      ? `Table ${table} is closed: ${closings.get(table)}.`
      : `${title} at table ${table} has ended.`,
  }[needs];
}

/** @param {Hub} hub @param {InboxItem} invitation */
export function declineButton(hub, { table }) {
  const decline = () => hub.call("decline", { table, what: "invitation" });
  return button("No thanks", decline, { label: `No thanks: table ${table}` });
}

/** @param {Visit} visit */
function openInbox({ hub, signal }) {
  const [element, closed] = [container("div"), new AbortController()];
  openDialog("Waiting for you", element).addEventListener("close", () => closed.abort());
  signal.addEventListener("abort", () => closed.abort());
  withInbox({ hub, signal: closed.signal }, () => {
    const items = elsewhere(waiting);
    render(items.length ? list(hub, items) : aside("Nothing is waiting for you."), element);
  });
}

/** @param {Hub} hub @param {InboxItem[]} items */
function list(hub, items) {
  /** @param {InboxItem} item */
  function entry(item) {
    const { table, needs, names } = item;
    const invited = needs === "invitation";
    const detail = invited
      ? html`${termsOf(hub, item).map((term) => `${term} · `)}<a href=${tableLink(table)}>See table ${table}</a>`
      : needs === "move" && names.length > 0 && `with ${listed(names)}`;
    return html`<li data-item=${key(item)}>
      <span class="what"><b>${phrase(hub, item)}</b><small>${detail}</small></span>
      ${invited ? row(joinButton(hub, table), declineButton(hub, item)) : goThere(item, `: table ${table}`)}
    </li>`;
  }
  return html`<ul class="tables inbox">${repeat(items, key, entry)}</ul>`;
}

/** @param {Hub} hub @param {InboxItem | Invitation} invitation */
function termsOf(hub, { game, options = {}, clock }) {
  return settings({ options, clock: clock ?? null }, hub.game(game));
}

/** @param {InboxItem} item @param {string} [which] what tells it from the others in a list */
function goThere({ table, needs }, which = "") {
  const text = needs === "result" ? "See how" : "Go there";
  return html`<a class="button primary" href=${tableLink(table)} aria-label=${text + which}>${text}</a>`;
}

/** The table on show has sounds of its own for moves and results. @param {InboxItem} item */
function needsAChime({ table, needs }) {
  return table !== linkedTable() || document.hidden || !["move", "result"].includes(needs);
}

/** @param {InboxItem[]} items */
function elsewhere(items) {
  return items.filter((item) => !isAt(item, linkedTable()));
}

/** @param {InboxItem} item @param {number | null} table */
function isAt(item, table) {
  return item.table === table || item.rematch_of === table;
}

/** A toast would only cover the same words. @param {InboxItem} item */
function isListedInView(item) {
  const box = document.querySelector(`[data-item="${key(item)}"]`)?.getBoundingClientRect();
  return !!box && box.top >= 0 && box.bottom <= innerHeight;
}

/** @param {Pick<InboxItem, "table" | "needs">} item */
function key({ table, needs }) {
  return `${table} ${needs}`;
}

/** @param {InboxItem} item */
function urgency({ needs }) {
  return MOST_URGENT_FIRST.indexOf(needs);
}
