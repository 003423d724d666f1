import { h } from "../ui/dom.js";
import { listed } from "../ui/words.js";

/**
 * One line in a list of tables.
 * @param {{table: number, title: string, names: string[], details: string[]}} about
 * @param {HTMLElement} action
 */
export function tableRow({ table, title, names, details }, action) {
  const small = h("small", {}, [title, ...details].join(" · "));
  return h(
    "li",
    {},
    h("span", { class: "number" }, String(table)),
    h("span", { class: "what" }, h("b", {}, listed(names)), " ", small),
    action,
  );
}
