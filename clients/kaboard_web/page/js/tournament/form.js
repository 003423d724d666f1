// The form for a new tournament.

import { field, form, select, submitButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { clockChoice } from "../views/new-table.js";
import { optionFields } from "../views/option-fields.js";
import { FORMATS } from "./words.js";

const CLOCKS = ["1+1", "3+2", "5+5", "10+5", "20+10"];
const USUAL_CLOCK = "5+5";

/** @param {Hub} hub @param {(tournament: number) => string} linkTo */
export function openNewTournament(hub, linkTo) {
  const game = select(hub.games.map(({ name, title }) => [name, title]));
  const title = h("input", { maxlength: 80, autocomplete: "off" });
  const format = select(Object.entries(FORMATS));
  const rounds = h("input", { type: "number", min: 1, max: 100, placeholder: "Automatic" });
  const minutes = h("input", { type: "number", min: 1, max: 1440, value: 30 });
  const clock = select(CLOCKS.map(clockChoice), USUAL_CLOCK);
  const games = select([
    ["1", "One"],
    ["2", "Two, swapping seats"],
  ]);
  const [length, optionsHolder] = [h("div", {}), h("div", { class: "fields" })];
  let options = optionFields(hub.game(game.value));

  function arrange() {
    const isSwiss = format.value === "swiss" && field("Rounds", rounds);
    fill(length, isSwiss, format.value === "rolling" && field("Minutes", minutes));
  }
  format.addEventListener("change", arrange);
  game.addEventListener("change", () => {
    options = optionFields(hub.game(game.value));
    fill(optionsHolder, options.fields);
  });
  fill(optionsHolder, options.fields);
  arrange();

  /** @param {HTMLInputElement} input */
  const numberIn = (input) => (input.isConnected && input.value ? Number(input.value) : null);
  async function open() {
    const { tournament } = await hub.call("open_tournament", {
      game: game.value,
      options: options.read(),
      title: title.value,
      format: format.value,
      rounds: numberIn(rounds),
      minutes: numberIn(minutes),
      clock: clock.value,
      games_per_match: Number(games.value),
    });
    location.hash = linkTo(tournament);
  }

  const fairer = "Two is fairer, since the first seat often wins more.";
  const fields = [
    field("Game", game),
    field("Clock", clock),
    field("Format", format, "A few rounds, all meet all, or drop in and out"),
    length,
    field("Games a match", games, fairer),
    field("Title", title, "If you want one"),
  ];
  const more = h("details", {}, h("summary", {}, "The game’s options"), optionsHolder);
  const entry = form(open, h("div", { class: "fields" }, fields), more, submitButton("Open it"));
  openDialog("New tournament", entry);
}
