// Buttons, forms and cards.

import { fill, h } from "./dom.js";
import { attempt, onRefusal } from "./toasts.js";

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(label, action, attributes = {}) {
  const onclick = oneAtATime(() => attempt(action));
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A form that shows the hub's refusal under its fields.
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = oneAtATime(() => onRefusal(submit, (message) => fill(problem, message)));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    fill(problem);
    send();
  };
  return h("form", { onsubmit }, children, problem);
}

/** @param {string} label */
export function submitButton(label) {
  return h("button", { class: "primary" }, label);
}

let fieldsMade = 0;

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export function field(label, control, help) {
  control.id = `field-${fieldsMade++}`;
  const note = help && h("small", { id: `${control.id}-help` }, help);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

/**
 * An input that phones won't correct or capitalise.
 * @param {Parameters<typeof h>[1]} attributes
 */
export function exactInput(attributes) {
  const literal = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
  return h("input", { ...literal, autocomplete: "off", ...attributes });
}

/** @param {[value: string, label: string][]} choices @param {string} [chosen] */
export function select(choices, chosen) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", {}, options);
}

/** @param {string} title @param {...Child} children */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), children);
}

/** @param {...Child} children */
export function row(...children) {
  return h("div", { class: "row" }, children);
}

/** @param {Child} text */
export function aside(text) {
  return h("p", { class: "aside" }, text);
}

/** @param {URL} url */
export function qrCode(url) {
  const src = `qr.svg?${new URLSearchParams({ url: url.href })}`;
  return h("img", { class: "qr", src, alt: `QR code for ${url}` });
}

/**
 * An impatient second tap must not open a second table.
 * @param {() => Promise<unknown>} action
 */
function oneAtATime(action) {
  let running = false;
  return async () => {
    if (running) return;
    running = true;
    await action().finally(() => {
      running = false;
    });
  };
}
