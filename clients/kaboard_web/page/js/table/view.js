// Follows one table for as long as its link is in the address bar.

import { LOBBY } from "../routes.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { sentence } from "../ui/words.js";
import { saveRecord } from "./actions.js";
import { follow } from "./follow.js";
import { buildTable } from "./table.js";

/** @param {Visit} visit @param {number} number */
export function tableView(visit, number) {
  const holder = h("div", {}, h("p", { class: "loading" }, "Loading…"));
  /** @type {ReturnType<typeof buildTable> | undefined} */
  let table;

  /** @param {State} state @param {number} arrived */
  function show(state, arrived) {
    table ??= buildTable(visit, state);
    if (!holder.contains(table.element)) fill(holder, table.element);
    return table.show(state, arrived);
  }

  /** @param {string} reason */
  function refused(reason) {
    const lobby = h("a", { class: "button primary", href: LOBBY }, "Back to the lobby");
    const explanation = [h("h1", {}, "Can’t show this table"), h("p", {}, sentence(reason))];
    fill(holder, h("div", { class: "card narrow" }, explanation, lobby));
    // A table that the hub can't run still has its record.
    visit.hub.call("record", { table: number }).then(
      () => lobby.before(button("Save record", () => saveRecord(visit.hub, number, "table"))),
      () => {},
    );
  }

  follow(visit, number, show, refused);
  return holder;
}
