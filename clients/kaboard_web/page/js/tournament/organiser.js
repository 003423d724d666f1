// What the organiser and the host can do to a tournament.

import { CONSOLE } from "../routes.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { toast } from "../ui/toasts.js";
import { button, card, form, inputField, row, selectField, submitButton } from "../ui/widgets.js";

/** @param {Hub} hub @param {Tournament} state @param {boolean} asHost */
export function organiserCard(hub, state, asHost) {
  const running =
    state.status !== "over" && row(progressButtons(hub, state), entrantButtons(hub, state));
  return (running || asHost) && card("Organise", running, asHost && row(hostButtons(hub, state)));
}

/** @param {Hub} hub @param {Tournament} state */
function progressButtons(hub, { tournament, status, paused, format }) {
  const start = () => hub.call("start_tournament", { tournament });
  const pause = () => hub.call("pause_tournament", { tournament, paused: !paused });
  async function end() {
    const question = "The standings become final, and games that are under way don’t count.";
    if (await ask(question, "End it")) await hub.call("end_tournament", { tournament });
  }
  if (status === "open") {
    return [button("Start", start, { class: "primary" }), button("Call it off", end)];
  }
  return [
    paused ? button("Go on", pause, { class: "primary" }) : button("Pause", pause),
    button(format === "ladder" ? "End" : "End early", end),
  ];
}

/** @param {Hub} hub @param {Tournament} state */
function entrantButtons(hub, { tournament, game, format, standings, removed }) {
  /**
   * @param {string} title
   * @param {"add_bot" | "remove_entrant" | "restore_entrant"} method
   * @param {{name: string}[]} people
   */
  function chooseName(title, method, people) {
    const choices = people.map(({ name }) => same(name));
    choose(title, "Player", choices, (name) => hub.call(method, { tournament, name }));
  }
  const addComputer = () =>
    choose("Add the computer", "Level", hub.about.levels.map(same), (level) =>
      hub.call("add_computer", { tournament, level }),
    );
  async function addBot() {
    const bots = (await hub.call("bots")).filter(({ games }) => game in games);
    if (bots.length) chooseName("Add a bot", "add_bot", bots);
    else toast("No bot is waiting to play this game.");
  }
  const playing = standings.filter(({ status }) => status !== "removed");
  const out = [
    ...removed.map((name) => ({ name })),
    ...standings.filter(({ status }) => status === "paused"),
  ];
  return [
    button("Add the computer", addComputer),
    format !== "ladder" && button("Add a bot", addBot),
    playing.length > 0 &&
      button("Remove a player", () => chooseName("Remove a player", "remove_entrant", playing)),
    out.length > 0 &&
      button("Put a player back", () => chooseName("Put a player back", "restore_entrant", out)),
  ];
}

/** @param {Hub} hub @param {Tournament} state */
function hostButtons(hub, { tournament, title }) {
  async function project() {
    await hub.call("set_projector", { choice: tournament });
    toast("The projector shows this tournament.");
  }
  function retitle() {
    const field = inputField({ name: "title", label: "Title", value: title, maxlength: 80 });
    askFor("Change the title", field, ({ title }) =>
      hub.call("retitle_tournament", { tournament, title }),
    );
  }
  async function remove() {
    const question = "Its standings are deleted for good. Its players keep their games.";
    if (!(await ask(question, "Delete it"))) return;
    await hub.call("delete_tournament", { tournament });
    location.hash = CONSOLE;
  }
  return [
    button("Show on the projector", project),
    button("Change the title", retitle),
    button("Delete", remove),
  ];
}

/** @param {Hub} hub @param {number} tournament @param {Pairing} pairing */
export function correctButton(hub, tournament, { table, players: [first, second] }) {
  /** @type {[string, string][]} */
  const results = [
    ["1-0", `${first} won`],
    ["0-1", `${second} won`],
    ["draw", "A draw"],
    ["0-0", "No points for either"],
  ];
  const correct = () =>
    choose("Correct the result", "Result", results, (result) =>
      hub.call("correct_result", { tournament, table, result }),
    );
  return button("Correct", correct, { class: "quiet", label: `Correct table ${table}` });
}

/**
 * @param {string} title
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {(value: string) => Promise<unknown>} act
 */
function choose(title, label, choices, act) {
  askFor(title, selectField({ name: "choice", label, choices }), ({ choice }) => act(choice));
}

/**
 * @param {string} title
 * @param {Child} field
 * @param {(values: Record<string, string>) => Promise<unknown>} act
 */
function askFor(title, field, act) {
  /** @param {Record<string, string>} values */
  async function submit(values) {
    await act(values);
    dialog.close();
  }
  const dialog = openDialog(title, form(submit, field, submitButton(title)));
}

/** @param {string} word @returns {[string, string]} */
function same(word) {
  return [word, word];
}
