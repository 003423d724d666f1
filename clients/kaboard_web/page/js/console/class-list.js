// Making accounts from a class list, and cards to hand out.

import { isLoopback } from "../hub/address.js";
import { HubError } from "../hub/socket.js";
import { aside, button, card, exactInput, field, form, submitButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { download } from "../ui/download.js";

/** It has to fit in one message. */
const MOST_BYTES = 60_000;
const NO_REACH =
  "Cards are made only once, and no phone could scan these. First restart the hub with --lan.";

/** @param {Hub} hub */
export function classCard(hub) {
  const file = h("input", { type: "file", required: true });
  const column = exactInput({});
  const made = h("div", { class: "stack" });

  async function read() {
    const chosen = /** @type {FileList} */ (file.files)[0];
    if (chosen.size > MOST_BYTES) {
      throw new HubError("limit", "save the names alone as CSV, or use kaboard admin roster");
    }
    const data = new Uint8Array(await chosen.arrayBuffer());
    const { names, notes } = await hub.call("class_list", { data, column: column.value });
    async function make() {
      showAccounts(made, await hub.call("roster", { names }));
      dialog.close();
    }
    const dialog = openDialog(
      `${names.length} in the list`,
      h(
        "ul",
        { class: "people" },
        names.map((name) => h("li", {}, name)),
      ),
      notes.map(aside),
      isLoopback(hub.about.addresses.web[0]?.host ?? "") && h("p", { class: "problem" }, NO_REACH),
      form(make, submitButton("Make their accounts")),
    );
  }

  const entry = form(
    read,
    field("A list of names, as CSV or text", file),
    field("Column", column, "Only if you are asked for it"),
    h("button", {}, "Read the list"),
  );
  return card("Class list", entry, made);
}

/** @param {HTMLElement} holder @param {Results["roster"]} roster */
function showAccounts(holder, { accounts, cards }) {
  const fresh = accounts.filter(({ secret }) => secret).length;
  const save = () => download("kaboard-cards.html", cards, "text/html");
  const news = `New accounts: ${fresh}. Already there, with their old passwords: ${accounts.length - fresh}.`;
  fill(
    holder,
    h("p", { role: "status" }, news),
    fresh > 0 && [
      aside("The cards are the only copy of the passwords. Open the saved file and print it."),
      button("Save the cards again", save),
    ],
  );
  if (fresh) save();
}
