// Builds the board's elements, which are animated one by one and so are not drawn from templates.
// Strings only ever become text nodes and attribute values, never markup.

/**
 * An `on...` attribute adds a listener. One that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | ((event: any) => unknown)>} attributes
 * @param {...Part} children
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

/** @param {Element} parent @param {...Part} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...flatten(children));
}

/** @param {Part} part @returns {(Node | string)[]} */
function flatten(part) {
  if (Array.isArray(part)) return part.flatMap(flatten);
  return part ? [part] : [];
}
