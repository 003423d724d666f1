// Builds elements. Strings only ever become text nodes and attribute values, never markup.

import { render } from "./html.js";

/**
 * An `on...` attribute adds a listener. One that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | ((event: any) => unknown)>} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null) element.setAttribute(name, String(value));
  }
  element.append(...flatten(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Replaces an element's children. Focus moves to the new control of the same name, if any.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...flatten(children));
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("a, button")]);
  controls.find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
}

/**
 * Returns a function that redraws `parent` from data, unless the data is as it was. Needless
 * redrawing would swallow taps, and make screen readers repeat themselves.
 * @template Data
 * @param {Element} parent
 * @param {(data: Data) => Child} draw
 * @returns {(data: Data) => void}
 */
export function drawer(parent, draw) {
  let drawn = "";
  return (data) => {
    const key = JSON.stringify([data]);
    if (key !== drawn) fill(parent, draw(data));
    drawn = key;
  };
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("aria-label") ?? control.textContent;
}

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (!child) return [];
  if (typeof child === "string" || child instanceof Node) return [child];
  const fragment = document.createDocumentFragment();
  render(child, fragment);
  return [fragment];
}
