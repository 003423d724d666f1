// Who is here, what they play and say, and the switches for the whole room.

import { keepFresh } from "../hub/feeds.js";
import { aboutTable, tableList, tableRow } from "../lobby/tables.js";
import { consoleLink } from "../routes.js";
import { tournamentLists } from "../tournament/list.js";
import { ask } from "../ui/dialogs.js";
import { downloadSheet } from "../ui/download.js";
import { container, html, render, repeat } from "../ui/html.js";
import { attempt } from "../ui/toasts.js";
import { aside, button, card, form, inputField, row, selectField } from "../ui/widgets.js";
import { date, quantity } from "../ui/words.js";
import { actions } from "./actions.js";
import { openPerson, SANCTIONS } from "./person.js";

const POLL_MS = 1_000;
const MOST_LISTED = 200;
/** @type {[method: HostAction, label: string, modes: Record<string, string>][]} */
const SWITCHES = [
  ["members_only", "Who may play", { off: "Guests too", on: "Members only" }],
  ["door", "New names", { open: "Let in", shut: "Kept out" }],
  ["chat", "Chat", { on: "On", phrases: "Set phrases only", off: "Off" }],
  ["organisers", "Who opens tournaments", { anyone: "Anyone", host: "Only you" }],
  ["sound", "Sound", { on: "Allowed", off: "Off for everyone" }],
];

/** @typedef {import("./actions.js").Act} Act */
/** @typedef {(name: string) => Child} NameButton */

/** @param {Visit} visit */
export function roomView(visit) {
  const { hub } = visit;
  const element = container("div", "lobby");
  const tournaments = tournamentLists(visit, consoleLink);
  const act = actions(hub, load);
  /** @type {NameButton} */
  const person = (name) => button(name, () => openPerson(hub, name, act), { class: "quiet" });

  async function load() {
    const [status, heard] = await Promise.all([
      hub.call("status", { most: MOST_LISTED }),
      hub.call("overhear"),
    ]);
    render(
      html`
        <div class="mine">${alerts(status, heard, person, act)}</div>
        ${tournaments.current}
        <div class="stack">${switchesCard(status, act)}${tournaments.all}${chatCard(heard, person)}</div>
        <div class="stack">${peopleCard(status, person, act)}${tablesCard(hub, status, act)}</div>`,
      element,
    );
  }

  keepFresh(visit, load);
  // There is one console, and it shows a bounded list, so asking costs less than being told.
  const timer = setInterval(() => attempt(load, ["offline", "unknown_method"]), POLL_MS);
  visit.signal.addEventListener("abort", () => clearInterval(timer));
  return element;
}

/** @param {HubStatus} status @param {RoomReport} heard @param {NameButton} person @param {Act} act */
function alerts(status, { reports }, person, act) {
  const problems = status.problems.map((text) => html`<p>${text}</p>`);
  const complaints = reports.map((one) => report(one, person, act));
  return [
    status.modes.door === "shut" && shutDoor(status, act),
    problems.length > 0 && card("Problems", problems),
    reports.length > 0 && card("Reports", complaints),
  ];
}

/** @param {HubStatus} status @param {Act} act */
function shutDoor({ door_changed_at, turned_away }, act) {
  const since = door_changed_at ? ` since ${date(door_changed_at)}` : "";
  return html`<div class="report">
    <p><b>The door has been shut to new names${since}.</b>
      ${turned_away > 0 && `It has turned someone away ${quantity(turned_away, "time")}.`}</p>
    ${button("Open the door", () => act("door", { mode: "open" }))}
  </div>`;
}

/** @param {Complaint} report @param {NameButton} person @param {Act} act */
function report({ at, by, name, reason, lines }, person, act) {
  return html`<div class="report">
    <p>${timeOfDay(at)}: ${by} reported${person(name)}${!!reason && html`because: <bdi>${reason}</bdi>`}</p>
    ${lines.map((text) => html`<q>${text}</q>`)}
    ${button("Dealt with", () => act("dismiss", { name }))}
  </div>`;
}

/** @param {HubStatus} status @param {Act} act */
function switchesCard({ modes }, act) {
  /** @param {HostAction} method @param {string} mode */
  async function set(method, mode) {
    const sendsAway = method === "members_only" && mode === "on";
    if (sendsAway && !(await ask("Any guests who are here are sent away.", "Members only"))) return;
    await act(method, { mode });
  }
  const menus = SWITCHES.map(([name, label, choices]) =>
    selectField({
      name,
      label,
      choices: Object.entries(choices),
      value: modes[name],
      onChange: (mode) => attempt(() => set(name, mode)),
    }),
  );
  const text = inputField({ name: "text", label: "Tell everyone", required: true });
  return card(
    "The room",
    html`<div class="menus">${menus}</div>`,
    form(
      ({ text }, element) => act("announce", { text }).then(() => element.reset()),
      row(text, html`<button>Send</button>`),
    ),
  );
}

/** @param {HubStatus} status @param {NameButton} person @param {Act} act */
function peopleCard({ people, sanctions }, person, act) {
  /** @param {Connected} who */
  const entry = ({ name, address }) => html`<li title=${address}>${person(name)}</li>`;
  const inForce = sanctions.map(([kind, name]) => {
    const { state, lift } = SANCTIONS[kind] ?? SANCTIONS.ban; // the other kind is an address's ban
    const options = { class: "quiet", label: `Lift: ${name} is ${state}` };
    return html`<p>${name} is ${state}.${button("Lift", () => act(lift, { name }), options)}</p>`;
  });
  const sorted = [...people].sort((one, other) => one.name.localeCompare(other.name));
  return card(
    "Here now",
    people.length
      ? html`<ul class="people">${repeat(sorted, ({ name }) => name, entry)}</ul>`
      : aside("Nobody yet."),
    inForce.length > 0 && html`<div>${inForce}</div>`,
  );
}

/** @param {RoomReport} heard @param {NameButton} person */
function chatCard({ chat, chat_minutes }, person) {
  /** @param {KeptLine} line */
  const said = ({ at, name, text, table, to }) =>
    html`<p><small>${timeOfDay(at)}${table !== null && `, table ${table}`}${to && `, to ${to}`}</small>${person(name)}<bdi>${text}</bdi></p>`;
  const lines = repeat([...chat].reverse(), ({ at, name }) => `${at} ${name}`, said);
  return card(
    "Recent chat",
    chat.length > 0 && html`<div class="chat-log" tabindex="0">${lines}</div>`,
    aside(`Newest first. Lines are kept for ${chat_minutes} minutes.`),
  );
}

/** @param {Hub} hub @param {HubStatus} status @param {Act} act */
function tablesCard(hub, { tables }, act) {
  /** @param {Listing} listing */
  function entry(listing) {
    const { table, status, paused } = listing;
    async function close() {
      const question = `Table ${table} ends with no result.`;
      if (await ask(question, "Close it")) await act("close", { table });
    }
    const action = button("Close", close, { label: `Close table ${table}` });
    return tableRow({ ...aboutTable(hub, listing), details: [paused ? "paused" : status] }, action);
  }
  return card(
    "Tables",
    tables.length ? tableList(tables, entry) : aside("None."),
    button("Save all results as a spreadsheet", () => downloadSheet(hub, "results_csv")),
  );
}

/** @param {number} seconds */
function timeOfDay(seconds) {
  return new Date(seconds * 1000).toLocaleTimeString([], { timeStyle: "short" });
}
