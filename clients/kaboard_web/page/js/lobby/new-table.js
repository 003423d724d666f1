// The form for a new table: the game's options, who sits where, and a clock.

import { HubError, outOfReach } from "../hub/socket.js";
import { goToTable } from "../routes.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, render } from "../ui/html.js";
import { attempt } from "../ui/toasts.js";
import { form, inputField, selectField, submitButton } from "../ui/widgets.js";
import { clockInWords } from "../ui/words.js";
import { optionFields } from "./option-fields.js";

const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "20+10"];
/** In bytes. It must fit in one message to the hub. */
const LARGEST_RECORD = 60_000;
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
  const element = container("div");
  const options = optionFields(game, () => attempt(findSeats, ["bad_request"]));
  const movesField = Object.assign(container("textarea"), {
    id: "field-moves-so-far",
    rows: 3,
    spellcheck: false,
    autocapitalize: "off",
  });
  const menu = await opponentMenu(hub);
  /** @type {number[][]} */
  let teams = [];
  let mine = 0;
  /** @type {string[]} what was picked from the menu for each other seat, in order */
  const picked = [];
  const seats = () => teams.flat().sort((one, other) => one - other);
  const theirs = () => seats().filter((seat) => seat !== mine);
  const side = (/** @type {number} */ seat) => game.seats[seat] ?? `Player ${seat + 1}`;

  async function findSeats() {
    teams = await teamsOf(game, options.read());
    if (!seats().includes(mine)) mine = 0;
    draw();
  }

  /** @param {Record<string, string>} values */
  async function create(values) {
    await findSeats();
    const opponents = theirs().map(
      (_, index) => values[`name-${index}`] ?? picked[index] ?? ANYONE,
    );
    const moves = movesField.value.split(/\s+/).filter(Boolean);
    const terms = { game: game.name, options: options.read(), clock: values.clock || null };
    goToTable(await hub.call("create", { ...terms, seat: mine, opponents, moves }));
  }

  /** @param {{target: HTMLInputElement}} event */
  async function openRecord({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    if (file.size > LARGEST_RECORD)
      throw new HubError("limit", "that file is too large for one game");
    const data = new Uint8Array(await file.arrayBuffer());
    const recorded = await hub.call("read_record", { data });
    if (recorded.game !== game.name) {
      throw new HubError("bad_request", `that is a game of ${hub.game(recorded.game).title}`);
    }
    movesField.value = recorded.moves.join(" ");
    options.write(recorded.options);
  }

  function startFields() {
    /** @param {{target: HTMLInputElement}} event */
    const onChange = (event) => attempt(() => openRecord(event));
    return html`<details><summary>Start from a position</summary><div class="stack">
      <div class="field">
        <label for="field-record">From a record</label>
        <input id="field-record" type="file" @change=${onChange}>
      </div>
      <div class="field">
        <label for=${movesField.id}>Moves so far</label>
        ${movesField}
        <small>Delete the last ones to start earlier. The game is unrated.</small>
      </div>
    </div></details>`;
  }

  /** @param {number} seat @param {number} index */
  function occupantField(seat, index) {
    /** @param {string} value */
    function onChange(value) {
      picked[index] = value;
      draw();
    }
    const [label, value] = [seatName(teams, mine, seat), picked[index] ?? ANYONE];
    return [
      selectField({ name: `seat-${index}`, label, choices: menu, value, onChange }),
      value === BY_NAME &&
        inputField({ name: `name-${index}`, label: "Their name", required: true }),
    ];
  }

  function draw() {
    const myField = selectField({
      name: "mine",
      label: "You are",
      help: `${side(0)} starts`,
      choices: seats().map((seat) => [`${seat}`, side(seat)]),
      value: `${mine}`,
      onChange(value) {
        mine = Number(value);
        draw();
      },
    });
    const choices = /** @type {Menu} */ ([["", "No clock"], ...CLOCKS.map(clockChoice)]);
    const fields = html`<div class="fields">
      ${options.fields}
      ${theirs().map(occupantField)}
      ${myField}
      ${selectField({ name: "clock", label: "Clock", choices })}
      ${startFields()}
    </div>`;
    render(form(create, fields, submitButton("Open the table")), element);
  }

  await findSeats();
  openDialog(`New table: ${game.title}`, element);
}

/** @param {string} clock @returns {Menu[number]} */
export function clockChoice(clock) {
  return [clock, clockInWords(clock)];
}

/** @param {Hub} hub @returns {Promise<Menu>} */
async function opponentMenu(hub) {
  const [here, past] = await Promise.all([hub.call("who"), hub.call("history")]);
  const present = new Set(here.map(({ name }) => name));
  // A computer's name is its level, and a level may end in a time.
  const earlier = past
    .flatMap(({ players }) => players)
    .filter((name) => !hub.about.levels.includes(name.split(":")[0]));
  const names = [...new Set([...present, ...earlier])].filter((name) => name !== hub.me?.name);
  return /** @type {Menu} */ ([
    [ANYONE, "Anyone"],
    ...hub.about.levels.map((level) => [level, `Computer (${level})`]),
    ["me", "Someone on this device"],
    ...names.map((name) => [name, `Invite ${name}${present.has(name) ? "" : " (away)"}`]),
    [BY_NAME, "Invite someone by name…"],
  ]);
}

/** @param {number[][]} teams @param {number} me @param {number} seat */
function seatName(teams, me, seat) {
  const isPartner = teams.some((team) => team.includes(me) && team.includes(seat));
  if (teams.flat().length === 2) return isPartner ? "Partner" : "Opponent";
  return `Player ${seat + 1} (${isPartner ? "partner" : "opponent"})`;
}
