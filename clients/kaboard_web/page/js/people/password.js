import { html } from "../ui/html.js";

/**
 * A field for a secret, with a button that shows what was typed.
 * @param {{name: string, label: string, help?: string, required?: boolean, autocomplete?: string}} field
 */
export function passwordField({ name, label, help, required, autocomplete = "off" }) {
  return html`<div class="field">
    <label for="field-${name}">${label}</label>
    <div class="row">
      <input id="field-${name}" name=${name} type="password" ?required=${required}
        autocomplete=${autocomplete} autocapitalize="off" autocorrect="off" spellcheck="false"
        aria-describedby=${help ? `help-${name}` : null}>
      <button type="button" class="quiet" @click=${reveal}>Show</button>
    </div>
    ${help && html`<small id="help-${name}">${help}</small>`}
  </div>`;
}

/** @param {{currentTarget: HTMLButtonElement}} click */
function reveal({ currentTarget: button }) {
  const input = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  input.type = input.type === "password" ? "text" : "password";
  button.textContent = input.type === "password" ? "Show" : "Hide";
}
