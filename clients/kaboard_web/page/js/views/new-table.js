// The form for a new table, built from a game's options.

import { HubError, outOfReach } from "../hub/socket.js";
import { goToTable } from "../routes.js";
import { field, form, select, submitButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";
import { optionFields } from "./option-fields.js";

const LEVELS = ["random", "easy", "medium", "hard"];
const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "20+10"];
const ANYONE = "";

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
  const seating = seatFields(await opponentMenu(hub));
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
  const others = (await hub.call("who")).filter(({ name }) => name !== hub.me?.name);
  return /** @type {Menu} */ ([
    [ANYONE, "Anyone"],
    ...LEVELS.map((level) => [level, `Computer (${level})`]),
    ["me", "Someone on this device"],
    ...others.map(({ name }) => [name, `Invite ${name}`]),
  ]);
}

/** @param {Menu} menu */
function seatFields(menu) {
  const element = h("div", {});
  let arranged = "";
  let mine = select([]);
  /** @type {HTMLSelectElement[]} */
  let others = [];

  /** @param {number[][]} teams */
  function arrange(teams) {
    if (arranged === JSON.stringify(teams)) return;
    arranged = JSON.stringify(teams);
    const seats = teams.flat().sort((one, other) => one - other);
    mine = select(seats.map((seat) => [`${seat}`, `Player ${seat + 1}`]));
    others = seats.slice(1).map((_, index) => select(menu, others[index]?.value));
    const fields = h("div", {});
    const label = () => {
      const me = Number(mine.value);
      const theirs = seats.filter((seat) => seat !== me);
      fill(
        fields,
        theirs.map((seat, index) => field(seatName(teams, me, seat), others[index])),
      );
    };
    mine.addEventListener("change", label);
    label();
    fill(element, fields, field("You are", mine, "Player 1 starts"));
  }

  function read() {
    const wishes = others.map((other) => other.value);
    const opponents = wishes.filter((wish) => wish !== ANYONE);
    if (opponents.some((wish, index) => wish !== wishes[index])) {
      throw new HubError("bad_request", "seats for anyone must come after the others");
    }
    return { seat: Number(mine.value), opponents };
  }
  return { element, arrange, read };
}

/** @param {number[][]} teams @param {number} me @param {number} seat */
function seatName(teams, me, seat) {
  if (teams.flat().length === 2) return "Opponent";
  const isPartner = teams.some((team) => team.includes(me) && team.includes(seat));
  return `Player ${seat + 1} (${isPartner ? "partner" : "opponent"})`;
}
