// Views are drawn by lit-html (https://lit.dev/docs/templates/overview/).
//
// A view keeps its data in plain variables, and calls `render` with a template of the whole view
// whenever the data changes. lit-html touches only what differs, so focus, typed text and a tap
// under way all survive. A value in a template is only ever text, never markup.

import * as lit from "../../vendor/lit-html/lit-html.js";

export { live } from "../../vendor/lit-html/directives/live.js";
export { repeat } from "../../vendor/lit-html/directives/repeat.js";

/**
 * lit-html's tag, but `false` and `null` draw nothing and leave an attribute out. That lets
 * `condition && html`...`` stand in a template.
 * @param {TemplateStringsArray} strings
 * @param {...unknown} values
 */
export function html(strings, ...values) {
  return lit.html(strings, ...values.map(orNothing));
}

/**
 * Draws `content` in `parent`, whose children must be changed in no other way.
 * @param {Child} content
 * @param {HTMLElement | DocumentFragment} parent
 */
export function render(content, parent) {
  lit.render(orNothing(content), parent);
}

/**
 * An empty element to `render` in. It can stand in another template, as any element can.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 */
export function container(tag, className) {
  return Object.assign(document.createElement(tag), className && { className });
}

/** One of the elements of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {unknown} value @returns {unknown} */
function orNothing(value) {
  if (Array.isArray(value)) return value.map(orNothing);
  return value === false || value === null || value === undefined ? lit.nothing : value;
}
