// A form's fields for a game's presets and options.

import { container, html, render } from "../ui/html.js";
import { inputField, selectField } from "../ui/widgets.js";
import { capitalised, inWords, presetOf } from "../ui/words.js";

const LONGEST_MENU = 30;
const [USUAL, OWN_MIX] = ["", "*"];

/**
 * Returns the fields, and functions that read and write every option.
 * @param {Game} game
 * @param {() => unknown} [onChange]
 */
export function optionFields(game, onChange) {
  const fields = container("div");
  const defaults = Object.fromEntries(
    Object.entries(game.options).map(([name, option]) => [name, option.default]),
  );
  let preset = presetOf(defaults, game) ?? USUAL;
  /** @type {Options} what the person has set by hand */
  const chosen = {};
  /** @type {Options} what the preset that they picked has set */
  let fromPreset = {};
  /** @returns {Options} */
  const read = () => ({ ...defaults, ...fromPreset, ...chosen });

  /** A preset changes only the options that it names. @param {string} name */
  function pickPreset(name) {
    const before = fromPreset;
    [preset, fromPreset] = [name, game.presets[name] ?? {}];
    for (const option of Object.keys({ ...before, ...fromPreset })) {
      if (option in fromPreset || name === USUAL) delete chosen[option];
    }
    changed();
  }

  /** @param {string} name @param {string} text */
  function choose(name, text) {
    chosen[name] = typeof defaults[name] === "number" ? Number(text) : text;
    const isPartOfAPreset = Object.values(game.presets).some((options) => name in options);
    if (isPartOfAPreset) preset = presetOf(read(), game) ?? OWN_MIX;
    changed();
  }

  function changed() {
    draw();
    onChange?.();
  }

  /** @param {boolean} advanced */
  function fieldsOf(advanced) {
    const values = read();
    return Object.entries(game.options)
      .filter(([name]) => game.advanced.includes(name) === advanced)
      .map(([name, option]) => optionField(name, option, values[name], (it) => choose(name, it)));
  }

  function draw() {
    render(
      html`
        ${Object.keys(game.presets).length > 0 && presetField(game, preset, pickPreset)}
        ${fieldsOf(false)}
        ${
          game.advanced.length > 0 &&
          html`<details><summary>More options</summary><div class="fields">${fieldsOf(true)}</div></details>`
        }`,
      fields,
    );
  }

  /** @param {Options} options */
  function write(options) {
    Object.assign(chosen, options);
    preset = presetOf(options, game) ?? OWN_MIX;
    changed();
  }
  draw();
  return { fields, read, write };
}

/** @param {Game} game @param {string} value @param {(preset: string) => void} onChange */
function presetField(game, value, onChange) {
  /** @type {[string, string][]} */
  const choices = Object.keys(game.presets).map((name) => [name, capitalised(inWords(name))]);
  if (presetOf({}, game) === undefined) choices.unshift([USUAL, "The usual"]);
  if (value === OWN_MIX) choices.push([OWN_MIX, "Your own"]);
  return selectField({ name: "preset", label: "Way to play", choices, value, onChange });
}

/**
 * @param {string} name
 * @param {GameOption} option
 * @param {string | number} value
 * @param {(text: string) => void} onChange
 */
function optionField(name, option, value, onChange) {
  const [label, help] = [inWords(name), option.help].map(capitalised);
  const field = { name: `option-${name}`, label, help, value: `${value}`, onChange };
  if ("text" in option && "values" in option) {
    return inputField({ ...field, suggestions: option.values.map(String) });
  }
  if ("min" in option && option.max - option.min >= LONGEST_MENU) {
    return inputField({
      ...field,
      type: "number",
      required: true,
      min: option.min,
      max: option.max,
    });
  }
  const values =
    "values" in option
      ? option.values
      : Array.from({ length: option.max - option.min + 1 }, (_, index) => option.min + index);
  return selectField({ ...field, choices: values.map((it) => [`${it}`, inWords(`${it}`)]) });
}
