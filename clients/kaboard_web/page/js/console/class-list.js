// Making accounts from a class list. The host sees the rows as they were read, and can choose
// otherwise, before anything is made.

import { HubError } from "../hub/socket.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, live, render } from "../ui/html.js";
import { attempt, onRefusal, toast } from "../ui/toasts.js";
import { card, form, inputField, selectField, submitButton } from "../ui/widgets.js";
import { quantity } from "../ui/words.js";
import { showCards } from "./cards.js";

/** It has to fit in one message. */
const MOST_BYTES = 60_000;
const CELLS_SHOWN = 6;
const NAME_PARTS = ["Name", "Then", "And then"];

/**
 * @typedef {object} Choices the parameters of `class_list`
 * @property {string[]} [columns]
 * @property {string} [group_column]
 * @property {string} [group]
 * @property {number[]} [leave_out]
 * @property {number[]} [keep]
 * @property {string} [encoding]
 * @property {string} [sheet]
 */

/** @param {Hub} hub @param {() => Promise<unknown>} onEnrolled */
export function classListCard(hub, onEnrolled) {
  /** @param {{target: HTMLInputElement}} change */
  async function open({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    const data = file.size <= MOST_BYTES && new Uint8Array(await file.arrayBuffer());
    target.value = ""; // or choosing the same file again would do nothing
    const advice = "save its names alone, or use kaboard admin roster";
    if (!data) throw new HubError("limit", `that file is too large for the console; ${advice}`);
    await review(hub, data, onEnrolled);
  }
  return card(
    "Add a class",
    html`<div class="field">
      <label for="class-list">A list of names</label>
      <input id="class-list" type="file" aria-describedby="help-class-list"
        @change=${(/** @type {any} */ change) => attempt(() => open(change))}>
      <small id="help-class-list">A spreadsheet (.xlsx, .ods or CSV), or a name on each line. You see how it reads first.</small>
    </div>`,
  );
}

/** @param {Hub} hub @param {Uint8Array} data @param {() => Promise<unknown>} onEnrolled */
async function review(hub, data, onEnrolled) {
  const element = container("div", "stack");
  let shown = await read({});
  let problem = "";
  /** Choices are tried one after another, so that a quick second tap builds on the first. */
  let turn = Promise.resolve();

  /** @param {Choices} choices */
  async function read(choices) {
    const list = await hub.call("class_list", { data, ...choices });
    const kept = list.rows.filter((row) => !row.left_out);
    const people = { names: kept.map((row) => row.name), groups: kept.map((row) => row.group) };
    const plan = await hub.call("plan_roster", people);
    const planned = new Map(kept.map((row, index) => [row.line, plan.people[index]]));
    return { choices, list, people, plan, planned };
  }

  /** @param {(choices: Choices) => Choices} change */
  function choose(change) {
    async function reread() {
      shown = await read({ ...shown.choices, ...change(shown.choices) });
      problem = "";
    }
    turn = turn.then(() => onRefusal(reread, (message) => (problem = message))).then(draw);
  }

  async function enrol() {
    await turn;
    const { cards } = await hub.call("roster", shown.people);
    dialog.close();
    if (cards.cards.length) showCards(cards);
    else toast("There was nobody new.");
    await onEnrolled();
  }

  function draw() {
    const { list, plan, planned, choices } = shown;
    const doubts = [...list.doubts, ...plan.doubts];
    const fresh = plan.people.filter((person) => person.new).length;
    const label = fresh ? `Make ${quantity(fresh, "account")}` : "Keep their accounts";
    render(
      html`
        ${doubts.length > 0 && html`<ul class="doubts">${doubts.map((text) => html`<li>${text}</li>`)}</ul>`}
        <div class="menus">${choiceFields(list, choices, choose)}</div>
        <p class="problem" role="alert">${problem}</p>
        ${rowTable(list, planned, choose)}
        ${plan.people.length > 0 && form(enrol, submitButton(label))}`,
      element,
    );
  }

  draw();
  const dialog = openDialog("Check the list", element);
  dialog.classList.add("wide");
}

/** @typedef {(change: (choices: Choices) => Choices) => void} Choose */

/** @param {ListReading} list @param {Choices} choices @param {Choose} choose */
function choiceFields(list, choices, choose) {
  /** @type {[string, string][]} */
  const columns = columnNumbers(list).map((number) => [`${number}`, columnTitle(list, number)]);
  const chosen = list.columns.map(String);
  const nameFields = NAME_PARTS.slice(0, chosen.length + 1).map((label, index) =>
    selectField({
      name: `column-${index}`,
      label,
      choices: index ? [["", "Nothing"], ...columns] : columns,
      value: chosen[index] ?? "",
      onChange: (column) =>
        choose(() => ({
          columns: [...chosen.slice(0, index), column, ...chosen.slice(index + 1)].filter(Boolean),
        })),
    }),
  );
  const encoding = choices.encoding ?? list.guessed_encoding;
  return html`
    ${nameFields}
    ${selectField({
      name: "group-column",
      label: "Groups are in",
      choices: [["", "No column"], ...columns],
      value: `${list.group_column ?? ""}`,
      onChange: (group_column) => choose(() => ({ group_column, group: "" })),
    })}
    ${
      list.group_column === null &&
      inputField({
        name: "list-group",
        label: "Group",
        placeholder: "Such as 7B",
        onChange: (group) => choose(() => ({ group })),
      })
    }
    ${
      !!encoding &&
      selectField({
        name: "encoding",
        label: "Alphabet",
        choices: Object.entries({ [encoding]: encoding, ...list.encodings }),
        value: encoding,
        onChange: (encoding) => choose(() => ({ encoding })),
      })
    }
    ${
      list.sheets.length > 1 &&
      selectField({
        name: "sheet",
        label: "Sheet",
        choices: list.sheets.map((name) => [name, name]),
        value: choices.sheet ?? list.sheets[0],
        onChange: (sheet) =>
          choose(() => ({ sheet, columns: [], group_column: undefined, leave_out: [], keep: [] })),
      })
    }`;
}

/** @param {ListReading} list @param {Map<number, Enrolling>} planned @param {Choose} choose */
function rowTable(list, planned, choose) {
  const shown = columnNumbers(list).filter((n) => n <= CELLS_SHOWN || list.columns.includes(n));
  /** @param {number} line @param {boolean} wanted */
  const tick = (line, wanted) =>
    choose(({ keep = [], leave_out = [] }) => ({
      keep: [...keep.filter((it) => it !== line), ...(wanted ? [line] : [])],
      leave_out: [...leave_out.filter((it) => it !== line), ...(wanted ? [] : [line])],
    }));
  const rows = list.rows.map(
    ({ line, cells, left_out }) => html`<tr class=${!!left_out && "left-out"}>
      <td><label class="tick"><input type="checkbox" aria-label="Line ${line}" .checked=${live(!left_out)}
        @change=${(/** @type {any} */ { target }) => tick(line, target.checked)}>${line}</label></td>
      <td>${outcome(planned.get(line), left_out)}</td>
      ${shown.map((number) => html`<td><bdi>${cells[number - 1]}</bdi></td>`)}
    </tr>`,
  );
  return html`<div class="list-rows" tabindex="0" role="region" aria-label="The rows"><table>
    <thead><tr><th>Line</th><th>Account</th>${shown.map((number) => html`<th>Column ${number}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table></div>`;
}

/** @param {Enrolling | undefined} person @param {string} leftOut */
function outcome(person, leftOut) {
  if (!person) return html`<small>Left out: ${leftOut}</small>`;
  const facts = [person.group, !person.new && "a member already", person.note].filter(Boolean);
  return html`<b><bdi>${person.name}</bdi></b> <small>${facts.join(" · ")}</small>`;
}

/** @param {ListReading} list */
function columnNumbers(list) {
  const width = Math.max(...list.rows.map((row) => row.cells.length));
  return Array.from({ length: width }, (_, index) => index + 1);
}

/** @param {ListReading} list @param {number} number */
function columnTitle({ headings, rows }, number) {
  const example = headings[number - 1] || rows.at(-1)?.cells[number - 1] || "empty";
  return `${number}: ${example.slice(0, 30)}`;
}
