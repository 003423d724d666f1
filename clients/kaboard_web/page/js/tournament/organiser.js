// What the organiser and the host can do to a tournament.

import { button, card, field, form, row, select, submitButton } from "../ui/controls.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { LEVELS } from "../ui/words.js";

/**
 * @param {Hub} hub
 * @param {Pick<Tournament, "tournament" | "status" | "paused">} state
 * @param {() => string[]} entrants
 */
export function organiserCard(hub, { tournament, status, paused }, entrants) {
  if (status === "over") return null;
  const start = () => hub.call("start_tournament", { tournament });
  const pause = () => hub.call("pause_tournament", { tournament, paused: !paused });
  async function end() {
    const question = "The standings become final, and games that are under way don’t count.";
    if (await ask(question, "End it")) await hub.call("end_tournament", { tournament });
  }
  const addComputer = () =>
    choose("Add the computer", "Level", LEVELS.map(same), (level) =>
      hub.call("add_computer", { tournament, level }),
    );
  const remove = () =>
    choose("Remove a player", "Player", entrants().map(same), (name) =>
      hub.call("remove_entrant", { tournament, name }),
    );
  return card(
    "Organise",
    row(
      status === "open"
        ? button("Start", start, { class: "primary" })
        : button(paused ? "Go on" : "Pause", pause, { class: paused && "primary" }),
      button("Add the computer", addComputer),
      button("Remove a player", remove),
      button(status === "open" ? "Call it off" : "End early", end),
    ),
  );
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
  return button("Correct", correct, { class: "quiet", "aria-label": `Correct table ${table}` });
}

/**
 * @param {string} title
 * @param {string} label
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => Promise<unknown>} act
 */
function choose(title, label, choices, act) {
  const menu = select(choices);
  async function submit() {
    await act(menu.value);
    dialog.close();
  }
  const dialog = openDialog(title, form(submit, field(label, menu), submitButton(title)));
}

/** @param {string} word @returns {[string, string]} */
function same(word) {
  return [word, word];
}
