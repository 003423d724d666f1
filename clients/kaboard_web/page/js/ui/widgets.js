// Templates for the buttons, forms and cards that every view uses.

import { encode } from "../../vendor/uqr/index.js";
import { LOBBY } from "../routes.js";
import { html, live } from "./html.js";
import { attempt, onRefusal } from "./toasts.js";

export const LOADING = html`<p class="loading">Loading…</p>`;

/** @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/**
 * A button that shows the hub's refusal as a toast.
 * @param {Child} text
 * @param {() => unknown} action
 * @param {{class?: string, label?: string, disabled?: boolean, autofocus?: boolean}} [options]
 *   `label` is for screen readers, where the text alone is not enough
 */
export function button(text, action, options = {}) {
  /** @param {Event} event */
  const click = (event) => oneAtATime(event, () => attempt(action));
  return html`<button type="button" class=${options.class} aria-label=${options.label}
    ?disabled=${options.disabled} ?autofocus=${options.autofocus} @click=${click}>${text}</button>`;
}

/**
 * A form that shows the hub's refusal under its fields.
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 *   gets each field's value by its name
 * @param {...Child} children
 */
export function form(submit, ...children) {
  /** @param {SubmitEvent} event */
  function send(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    const problem = /** @type {Element} */ (element.lastElementChild);
    problem.replaceChildren();
    oneAtATime(event, () =>
      onRefusal(
        () => submit(valuesOf(element), element),
        (message) => {
          problem.replaceChildren(message);
          problem.scrollIntoView({ block: "nearest" });
        },
      ),
    );
  }
  return html`<form @submit=${send}>${children}<p class="problem" role="alert"></p></form>`;
}

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}

/** @param {string} text */
export function submitButton(text) {
  return html`<button class="primary">${text}</button>`;
}

/** @typedef {{name: string, label: string, help?: string, onChange?: (value: string) => unknown}} Field */

/**
 * An input that phones won't correct or capitalise. `value` is what it holds at first.
 * @param {Field & {value?: string | number, type?: string, required?: boolean, min?: number,
 *   max?: number, maxlength?: number, placeholder?: string, autocomplete?: string,
 *   suggestions?: string[]}} field
 */
export function inputField(field) {
  const { name, help, suggestions, type = "text", autocomplete = "off", value = "" } = field;
  return labelled(
    field,
    html`<input id="field-${name}" name=${name} type=${type} .value=${`${value}`}
      ?required=${field.required} min=${field.min} max=${field.max} maxlength=${field.maxlength}
      placeholder=${field.placeholder} autocomplete=${autocomplete} autocapitalize="off"
      autocorrect="off" spellcheck="false" aria-describedby=${help ? `help-${name}` : null}
      list=${!!suggestions && `list-${name}`} @change=${changeListener(field)}>
    ${suggestions && html`<datalist id="list-${name}">${suggestions.map((it) => html`<option value=${it}></option>`)}</datalist>`}`,
  );
}

/**
 * A menu. With a `value`, each drawing sets it to that, so keep the value current in `onChange`.
 * @param {Field & {choices: [value: string, text: string][], value?: string}} field
 */
export function selectField(field) {
  const { name, help, value } = field;
  const options = field.choices.map(([each, text]) =>
    value === undefined
      ? html`<option value=${each}>${text}</option>`
      : html`<option value=${each} .selected=${live(each === value)}>${text}</option>`,
  );
  return labelled(
    field,
    html`<select id="field-${name}" name=${name} aria-describedby=${help ? `help-${name}` : null}
      @change=${changeListener(field)}>${options}</select>`,
  );
}

/** @param {string} title @param {...Child} children */
export function card(title, ...children) {
  return html`<section class="card" aria-label=${title}><h2>${title}</h2>${children}</section>`;
}

/** @param {...Child} children */
export function row(...children) {
  return html`<div class="row">${children}</div>`;
}

/** @param {Child} text */
export function aside(text) {
  return html`<p class="aside">${text}</p>`;
}

/** A view that can't be shown. @param {string} title @param {string} reason @param {Child} [action] */
export function deadEnd(title, reason, action) {
  return html`<div class="card narrow">
    <h1>${title}</h1>
    <p>${reason}</p>
    ${action}
    <a class="button primary" href=${LOBBY}>Back to the lobby</a>
  </div>`;
}

/**
 * It is drawn here because a request for it would show a listener the name or token in the link.
 * @param {URL} url
 */
export function qrCode(url) {
  // Any mask scans, and trying all eight would be slow for a whole school's cards.
  const { data, size } = encode(url.href, { border: 3, boostEcc: true, maskPattern: 2 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr" role="img" aria-label="QR code for ${url}" viewBox="0 0 ${size} ${size}">
    <path d=${squares.join("")} shape-rendering="crispEdges"></path>
  </svg>`;
}

/** @param {Field} field @param {Child} control */
function labelled({ name, label, help }, control) {
  return html`<div class="field">
    <label for="field-${name}">${label}</label>
    ${control}
    ${help && html`<small id="help-${name}">${help}</small>`}
  </div>`;
}

/** @param {Field} field */
function changeListener({ onChange }) {
  return (/** @type {{target: HTMLInputElement}} */ { target }) => onChange?.(target.value);
}

/**
 * Ignores a control while its last action runs: an impatient second tap must not open a second
 * table.
 * @param {Event} event
 * @param {() => Promise<unknown>} action
 */
async function oneAtATime({ currentTarget: control }, action) {
  if (!control || busy.has(control)) return;
  busy.add(control);
  await action().finally(() => busy.delete(control));
}
