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
    h("span", { class: "what" }, h("b", {}, listed(counted(names))), " ", small),
    action,
  );
}

/** @param {string[]} names */
function counted(names) {
  return [...new Set(names)].map((name) => {
    const times = names.filter((other) => other === name).length;
    return times > 1 ? `${name} ×${times}` : name;
  });
}
