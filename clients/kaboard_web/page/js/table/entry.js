// One field for a number, in place of a button for each.

import { html } from "../ui/html.js";
import { form, submitButton } from "../ui/widgets.js";

/** @param {string} label */
export function isNumber(label) {
  return /^-?\d{1,15}$/.test(label);
}

/**
 * @param {string} label
 * @param {string[]} allowed the numbers that may be picked, which need not be consecutive
 * @param {(number: string) => unknown} pick
 */
export function numberEntry(label, allowed, pick) {
  const numbers = allowed.map(Number).sort((one, other) => one - other);
  const [min, max] = [numbers[0], numbers[numbers.length - 1]];

  /** @param {HTMLFormElement} entry @param {number} index */
  function slideTo({ slider, typed }, index) {
    slider.value = index;
    typed.value = numbers[slider.valueAsNumber];
  }
  /** @param {number} step */
  const slideBy =
    (step) =>
    (/** @type {{target: {form: HTMLFormElement}}} */ { target }) =>
      slideTo(target.form, target.form.slider.valueAsNumber + step);

  /** @param {{target: HTMLInputElement & {form: HTMLFormElement}}} event */
  function followTyping({ target }) {
    const index = numbers.indexOf(target.valueAsNumber);
    if (index >= 0) target.form.slider.value = index;
  }

  /** @param {Record<string, string>} values @param {HTMLFormElement} entry */
  function submit({ typed }, entry) {
    const match = allowed.find((number) => Number(number) === Number(typed));
    if (match !== undefined) return pick(match);
    slideTo(
      entry,
      numbers.findIndex((number) => number > Number(typed)),
    );
  }

  const selectAll = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const fields = html`
    <label>${label}<input name="typed" type="number" min=${min} max=${max} value=${min} required
      @focus=${selectAll} @input=${followTyping}></label>
    ${submitButton("Play")}
    <button type="button" aria-label="Less" @click=${slideBy(-1)}>−</button>
    <input name="slider" type="range" max=${numbers.length - 1} value="0"
      aria-label="${label}, on a slider" @input=${slideBy(0)}>
    <button type="button" aria-label="More" @click=${slideBy(1)}>+</button>`;
  return html`<div class="entry">${form(submit, fields)}</div>`;
}
