// A form's fields for a game's presets and options.

import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalised, optionName, presetOf, sameOptions } from "../ui/words.js";

const LONGEST_MENU = 30;
const [DEFAULTS, OWN_MIX] = ["", "*"];

/**
 * The options that a quick game starts with.
 * @param {Game} game
 */
export function usualOptions({ presets, recommended }) {
  return recommended === null ? {} : presets[recommended];
}

/** @param {Game} game */
export function optionFields(game) {
  const inputs = Object.entries(game.options).map(([name, option]) => ({
    name,
    option,
    input: optionInput(option),
  }));

  /** @returns {Options} */
  const read = () =>
    Object.fromEntries(
      inputs.map(({ name, option, input }) => [
        name,
        typeof option.default === "number" ? Number(input.value) : input.value,
      ]),
    );
  /** @param {Options} options */
  function write(options) {
    for (const { name, option, input } of inputs)
      input.value = `${options[name] ?? option.default}`;
  }
  write(usualOptions(game));

  const preset = presetMenu(game);
  preset.addEventListener("change", () => write(game.presets[preset.value] ?? {}));
  const namePreset = () => {
    const options = read();
    preset.value = presetOf(options, game) ?? (sameOptions(options, {}, game) ? DEFAULTS : OWN_MIX);
  };
  for (const { input } of inputs) input.addEventListener("change", namePreset);
  namePreset();

  /** @param {boolean} advanced */
  const fieldsOf = (advanced) =>
    inputs
      .filter(({ name }) => game.advanced.includes(name) === advanced)
      .map(({ name, option, input }) =>
        field(capitalised(optionName(name)), input, capitalised(option.help)),
      );
  const folded = h("div", { class: "fields" }, fieldsOf(true));
  const fields = [
    Object.keys(game.presets).length > 0 && field("Preset", preset),
    fieldsOf(false),
    game.advanced.length > 0 && h("details", {}, h("summary", {}, "More options"), folded),
  ];
  return { fields, read };
}

/** @param {Game} game */
function presetMenu(game) {
  const menu = select(
    Object.keys(game.presets).map((name) => [name, capitalised(optionName(name))]),
  );
  if (presetOf({}, game) === undefined) menu.prepend(h("option", { value: DEFAULTS }, "Original"));
  menu.append(h("option", { value: OWN_MIX, hidden: true, disabled: true }, "Your own"));
  return menu;
}

/** @param {GameOption} option */
function optionInput(option) {
  if ("min" in option && option.max - option.min >= LONGEST_MENU) {
    return h("input", { type: "number", required: true, min: option.min, max: option.max });
  }
  const values =
    "values" in option
      ? option.values
      : Array.from({ length: option.max - option.min + 1 }, (_, index) => option.min + index);
  return select(values.map((value) => [`${value}`, `${value}`]));
}
