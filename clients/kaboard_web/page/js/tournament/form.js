// The form for a new tournament.

import { clockChoice } from "../lobby/new-table.js";
import { optionFields } from "../lobby/option-fields.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, render } from "../ui/html.js";
import { form, inputField, selectField, submitButton } from "../ui/widgets.js";
import { FORMATS } from "./words.js";

const CLOCKS = ["1+1", "3+2", "5+5", "10+5", "20+10"];
/** @type {Record<string, string>} */
const ABOUT_FORMATS = {
  swiss: "A few rounds, each against someone on your score",
  round_robin: "Everyone plays everyone",
  rolling: "Drop in and out for a set time",
  ladder: "Every bot that stays here plays on, until you end it",
};

/** @param {Hub} hub @param {(tournament: number) => string} linkTo */
export function openNewTournament(hub, linkTo) {
  const element = container("div");
  const chosen = { game: hub.games[0].name, clock: "5+5", format: "swiss" };
  let options = optionFields(hub.game(chosen.game));

  /** @param {keyof typeof chosen} name @param {string} label @param {[string, string][]} choices */
  function menu(name, label, choices, help = "") {
    /** @param {string} value */
    function onChange(value) {
      chosen[name] = value;
      if (name === "game") options = optionFields(hub.game(value));
      draw();
    }
    return selectField({ name, label, choices, help, value: chosen[name], onChange });
  }

  function draw() {
    const { format } = chosen;
    const games = hub.games.map(
      ({ name, title }) => /** @type {[string, string]} */ ([name, title]),
    );
    const fields = html`
      <div class="fields">
        ${menu("game", "Game", games)}
        ${menu("clock", "Clock", CLOCKS.map(clockChoice))}
        ${menu("format", "Format", Object.entries(FORMATS), ABOUT_FORMATS[format])}
        ${format === "swiss" && ROUNDS}
        ${format === "rolling" && MINUTES}
        ${format !== "ladder" && GAMES_A_MATCH}
        ${inputField({ name: "title", label: "Title", help: "If you want one", maxlength: 80 })}
      </div>
      <details><summary>The game’s options</summary>${options.fields}</details>`;
    render(form(open, fields, submitButton("Open it")), element);
  }

  /** @param {Record<string, string>} values */
  async function open({ title, rounds, minutes, games_per_match }) {
    const { tournament } = await hub.call("open_tournament", {
      ...chosen,
      title,
      options: options.read(),
      rounds: Number(rounds) || null,
      minutes: Number(minutes) || null,
      games_per_match: Number(games_per_match) || null,
    });
    location.hash = linkTo(tournament);
  }

  draw();
  openDialog("New tournament", element);
}

const COUNT = { type: "number", min: 1 };
const ROUNDS = inputField({
  ...COUNT,
  name: "rounds",
  label: "Rounds",
  max: 100,
  placeholder: "Automatic",
});
const MINUTES = inputField({ ...COUNT, name: "minutes", label: "Minutes", max: 1440, value: 30 });
const GAMES_A_MATCH = selectField({
  name: "games_per_match",
  label: "Games a match",
  help: "Two is fairer, since the first seat often wins more.",
  choices: [
    ["1", "One"],
    ["2", "Two, swapping seats"],
  ],
});
