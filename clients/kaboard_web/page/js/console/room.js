// Who is here, what they play and say, and the switches for the whole room.

import { keepFresh } from "../hub/refresh.js";
import { aside, button, card, exactInput, field, form, row, select } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { drawer, h } from "../ui/dom.js";
import { downloadSheet } from "../ui/download.js";
import { attempt, toast } from "../ui/toasts.js";
import { playerName } from "../ui/words.js";
import { tableRow } from "../views/table-row.js";
import { openPerson } from "./person.js";

const POLL_MS = 1_000;
const MOST_LISTED = 200;
/** @type {Record<string, [state: string, undo: HostAction]>} */
const SANCTIONS = {
  mute: ["muted", "unmute"],
  ban: ["banned", "unban"],
  ban_address: ["banned", "unban"],
  unlist: ["off the lists", "relist"],
};

/** @typedef {(method: HostAction, params: object) => Promise<string>} Act */

/** @param {Visit} visit */
export function roomCards(visit) {
  const { hub } = visit;
  const [people, sanctions, tables, lines] = [1, 2, 3, 4].map(() => h("div", {}));
  const alerts = h("div", { class: "mine" });
  /** @type {Act} */
  async function act(method, params) {
    const answer = await hub.call(method, params);
    toast(answer);
    await load();
    return answer;
  }
  /** @param {string} name */
  const person = (name) => button(name, () => openPerson(name, act), { class: "quiet" });
  const switches = roomSwitches(act);

  const drawPeople = drawer(people, (/** @type {HubStatus["people"]} */ here) =>
    here.length
      ? h(
          "ul",
          { class: "people" },
          here.map(({ name, address }) => h("li", { title: address }, person(name))),
        )
      : aside("Nobody yet."),
  );
  const drawSanctions = drawer(sanctions, (/** @type {HubStatus["sanctions"]} */ inForce) =>
    inForce.map(([kind, name]) => {
      const [state, undo] = SANCTIONS[kind];
      const label = { class: "quiet", "aria-label": `Lift: ${name} is ${state}` };
      return h(
        "p",
        {},
        `${name} is ${state}.`,
        button("Lift", () => act(undo, { name }), label),
      );
    }),
  );
  const drawTables = drawer(tables, (/** @type {Listing[]} */ open) =>
    open.length
      ? h(
          "ul",
          { class: "tables" },
          open.map((table) => tableEntry(hub, table, act)),
        )
      : aside("None."),
  );
  const drawLines = drawer(
    lines,
    (/** @type {Pick<RoomReport, "chat" | "chat_minutes">} */ kept) => [
      h(
        "div",
        { class: "chat-log", tabindex: 0 },
        [...kept.chat].reverse().map((line) => said(line, person)),
      ),
      aside(`Newest first. Lines are kept for ${kept.chat_minutes} minutes.`),
    ],
  );
  const drawAlerts = drawer(
    alerts,
    (/** @type {{reports: Complaint[], problems: string[]}} */ now) => [
      now.problems.length > 0 &&
        card(
          "Problems",
          now.problems.map((text) => h("p", {}, text)),
        ),
      now.reports.length > 0 &&
        card(
          "Reports",
          now.reports.map((one) => report(one, person, act)),
        ),
    ],
  );

  async function load() {
    const [status, heard] = await Promise.all([
      hub.call("status", { most: MOST_LISTED }),
      hub.call("overhear"),
    ]);
    const { chat, chat_minutes, reports } = heard;
    drawPeople(status.people);
    drawSanctions(status.sanctions);
    drawTables(status.tables);
    drawLines({ chat, chat_minutes });
    drawAlerts({ reports, problems: status.problems });
    switches.show(heard);
  }
  keepFresh(visit, load);
  // There is one console, and it shows a bounded list, so asking costs less than being told.
  const timer = setInterval(() => attempt(load, ["offline"]), POLL_MS);
  visit.signal.addEventListener("abort", () => clearInterval(timer));

  const absent = exactInput({ required: true });
  const find = form(
    () => openPerson(absent.value.trim(), act),
    row(field("Someone who isn’t here", absent), h("button", {}, "Find")),
  );
  const save = button("Save all results as a spreadsheet", () => downloadSheet(hub, "results_csv"));
  return {
    alerts,
    room: switches.element,
    people: card("Here now", people, sanctions, find),
    chat: card("Recent chat", lines),
    tables: card("Tables", tables, save),
  };
}

/** @param {Act} act */
function roomSwitches(act) {
  const chat = select([
    ["on", "On"],
    ["phrases", "Set phrases only"],
    ["off", "Off"],
  ]);
  const door = select([
    ["open", "May come in"],
    ["shut", "Are kept out"],
  ]);
  chat.addEventListener("change", () => attempt(() => act("chat", { mode: chat.value })));
  door.addEventListener("change", () => attempt(() => act("door", { mode: door.value })));
  const text = h("input", { required: true, autocomplete: "off" });
  async function announce() {
    await act("announce", { text: text.value });
    text.value = "";
  }
  let shown = "";
  return {
    element: card(
      "The room",
      row(field("Chat", chat), field("New names", door)),
      form(announce, row(field("Tell everyone", text), h("button", {}, "Send"))),
    ),
    /** @param {RoomReport} room */
    show({ chat_mode, door_mode }) {
      // Setting a menu that is open would take the choice from under the pointer.
      if (shown !== chat_mode + door_mode) [chat.value, door.value] = [chat_mode, door_mode];
      shown = chat_mode + door_mode;
    },
  };
}

/** @param {Hub} hub @param {Listing} listing @param {Act} act */
function tableEntry(hub, { table, game, players, status }, act) {
  async function close() {
    if (await ask(`Table ${table} ends with no result.`, "Close it")) await act("close", { table });
  }
  const about = {
    table,
    title: hub.game(game).title,
    names: players.map((player) => playerName(player)),
    details: [status],
  };
  return tableRow(about, button("Close", close, { "aria-label": `Close table ${table}` }));
}

/** @param {KeptLine} line @param {(name: string) => Child} person */
function said({ at, name, text, table }, person) {
  const where = `${timeOfDay(at)}${table === null ? "" : `, table ${table}`}`;
  return h("p", {}, h("small", {}, where), person(name), h("bdi", {}, text));
}

/** @param {Complaint} report @param {(name: string) => Child} person @param {Act} act */
function report({ at, by, name, reason, lines }, person, act) {
  const done = button("Dealt with", () => act("dismiss", { name }));
  const what = h(
    "p",
    {},
    `${timeOfDay(at)}: ${by} reported`,
    person(name),
    reason && ["because: ", h("bdi", {}, reason)],
  );
  return h(
    "div",
    { class: "report" },
    what,
    lines.map((text) => h("q", {}, text)),
    done,
  );
}

/** @param {number} seconds */
function timeOfDay(seconds) {
  return new Date(seconds * 1000).toLocaleTimeString([], { timeStyle: "short" });
}
