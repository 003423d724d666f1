// The form for a new table, built from a game's options.

import { HubError, outOfReach } from "../hub/socket.js";
import { goToTable } from "../routes.js";
import { exactInput, field, form, select, submitButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";
import { LEVELS, shownName } from "../ui/words.js";
import { optionFields } from "./option-fields.js";

const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "20+10"];
const ANYONE = "";
const BY_NAME = "?";

/** @typedef {[value: string, label: string][]} Menu */

/**
 * The seats, grouped into sides. They depend on the options.
 * @param {Game} game
 * @param {Options} options
 * @returns {Promise<number[][]>}
 */
export async function teamsOf(game, options) {
  const query = new URLSearchParams(
    Object.entries(options).map(([key, value]) => [key, `${value}`]),
  );
  const response = await fetch(`games/${game.name}/teams?${query}`).catch(() => null);
  if (!response) throw outOfReach();
  if (!response.ok) throw new HubError("bad_request", (await response.text()).trim());
  return response.json();
}

/** @param {Hub} hub @param {Game} game */
export async function openNewTable(hub, game) {
  const options = optionFields(game);
  const seating = seatFields(await opponentMenu(hub), game.seats);
  const clock = select([["", "No clock"], ...CLOCKS.map(clockChoice)]);
  const reseat = async () => seating.arrange(await teamsOf(game, options.read()));
  await reseat();

  async function create() {
    await reseat();
    const table = { game: game.name, options: options.read(), clock: clock.value || null };
    goToTable(await hub.call("create", { ...table, ...seating.read() }));
  }

  const onchange = () => attempt(reseat, ["bad_request"]);
  const fields = [h("div", { onchange }, options.fields), seating.element, field("Clock", clock)];
  const entry = form(create, h("div", { class: "fields" }, fields), submitButton("Open the table"));
  openDialog(`New table: ${game.title}`, entry);
}

/** @param {string} clock @returns {Menu[number]} */
export function clockChoice(clock) {
  const [minutes, seconds] = clock.split("+");
  return [clock, `${minutes} min + ${seconds} s a turn`];
}

/** @param {Hub} hub @returns {Promise<Menu>} */
async function opponentMenu(hub) {
  const [here, past] = await Promise.all([hub.call("who"), hub.call("history")]);
  const present = new Set(here.map(({ name }) => name));
  // A computer's name is its level, and a level may end in a time.
  const earlier = past
    .flatMap(({ players }) => players)
    .filter((name) => !LEVELS.includes(name.split(":")[0]));
  const names = [...new Set([...present, ...earlier])].filter((name) => name !== hub.me?.name);
  return /** @type {Menu} */ ([
    [ANYONE, "Anyone"],
    ...LEVELS.map((level) => [level, `Computer (${level})`]),
    ["me", "Someone on this device"],
    ...names.map((name) => [
      name,
      `Invite ${shownName(name)}${present.has(name) ? "" : " (away)"}`,
    ]),
    [BY_NAME, "Invite someone by name…"],
  ]);
}

/** @param {Menu} menu @param {string} [chosen] */
function occupantChoice(menu, chosen) {
  const choice = select(menu, chosen);
  const name = exactInput({});
  const byName = h("div", {}, field("Their name", name));
  const update = () => {
    byName.hidden = choice.value !== BY_NAME;
    name.required = !byName.hidden;
  };
  choice.addEventListener("change", update);
  update();
  return { choice, byName, read: () => (byName.hidden ? choice.value : name.value) };
}

/** @param {Menu} menu @param {string[]} sides what the game calls its seats, if anything */
function seatFields(menu, sides) {
  const side = (/** @type {number} */ seat) => sides[seat] ?? `Player ${seat + 1}`;
  const element = h("div", {});
  let arranged = "";
  let mine = select([]);
  /** @type {ReturnType<typeof occupantChoice>[]} */
  let others = [];

  /** @param {number[][]} teams */
  function arrange(teams) {
    if (arranged === JSON.stringify(teams)) return;
    arranged = JSON.stringify(teams);
    const seats = teams.flat().sort((one, other) => one - other);
    mine = select(seats.map((seat) => [`${seat}`, side(seat)]));
    others = seats.slice(1).map((_, index) => occupantChoice(menu, others[index]?.choice.value));
    const fields = h("div", {});
    const label = () => {
      const me = Number(mine.value);
      const theirs = seats.filter((seat) => seat !== me);
      fill(
        fields,
        theirs.map((seat, index) => [
          field(seatName(teams, me, seat), others[index].choice),
          others[index].byName,
        ]),
      );
    };
    mine.addEventListener("change", label);
    label();
    fill(element, fields, field("You are", mine, `${side(0)} starts`));
  }

  const read = () => ({ seat: Number(mine.value), opponents: others.map((other) => other.read()) });
  return { element, arrange, read };
}

/** @param {number[][]} teams @param {number} me @param {number} seat */
function seatName(teams, me, seat) {
  if (teams.flat().length === 2) return "Opponent";
  const isPartner = teams.some((team) => team.includes(me) && team.includes(seat));
  return `Player ${seat + 1} (${isPartner ? "partner" : "opponent"})`;
}
