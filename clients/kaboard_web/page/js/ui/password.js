import { exactInput, field } from "./controls.js";
import { h } from "./dom.js";

/**
 * A field for a secret, with a button that shows what was typed.
 * @param {string} label
 * @param {Parameters<typeof h>[1]} attributes of the input
 * @param {string} [help]
 */
export function passwordField(label, attributes, help) {
  const input = exactInput({ type: "password", ...attributes });
  function toggle() {
    input.type = input.type === "password" ? "text" : "password";
    reveal.textContent = input.type === "password" ? "Show" : "Hide";
  }
  const reveal = h("button", { type: "button", class: "quiet", onclick: toggle }, "Show");
  const element = field(label, input, help);
  const line = h("div", { class: "row" });
  input.replaceWith(line);
  line.append(input, reveal);
  return { element, input };
}
