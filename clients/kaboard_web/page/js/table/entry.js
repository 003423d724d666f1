// One field for a number, in place of a button for each.

import { button, form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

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
  const numbers = [...allowed].sort((one, other) => Number(one) - Number(other));
  const [min, max] = [numbers[0], numbers[numbers.length - 1]];
  const input = h("input", { type: "number", min, max, value: min, required: true });
  const range = { type: "range", max: numbers.length - 1, value: 0 };
  const slider = h("input", { ...range, "aria-label": `${label}, on a slider` });

  /** @param {number} index */
  function slideTo(index) {
    slider.value = String(index);
    input.value = numbers[slider.valueAsNumber];
  }
  const typed = () => numbers.findIndex((number) => Number(number) === input.valueAsNumber);
  slider.addEventListener("input", () => slideTo(slider.valueAsNumber));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => {
    if (typed() >= 0) slider.value = String(typed());
  });

  /** @param {string} sign @param {string} name @param {number} step */
  const nudge = (sign, name, step) =>
    button(sign, () => slideTo(slider.valueAsNumber + step), { "aria-label": name });
  function submit() {
    if (typed() >= 0) return pick(numbers[typed()]);
    slideTo(numbers.findIndex((number) => Number(number) > input.valueAsNumber));
  }
  const entry = form(
    submit,
    h("label", {}, label, input),
    submitButton("Play"),
    nudge("−", "Less", -1),
    slider,
    nudge("+", "More", 1),
  );
  entry.className = "entry";
  return entry;
}
