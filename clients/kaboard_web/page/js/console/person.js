// What the host can do about one person.

import { button, exactInput, field, form, row } from "../ui/controls.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";

/** @param {string} name @param {import("./room.js").Act} act */
export function openPerson(name, act) {
  /** @param {HostAction} method @param {object} [params] */
  async function done(method, params) {
    dialog.close();
    return act(method, { name, ...params });
  }
  async function banAddress() {
    const question = "Everyone at that address is sent away, and a whole class may share one.";
    if (await ask(question, "Ban it")) await done("ban", { address: true });
  }
  async function reset() {
    if (!(await ask(`The password or code of ${name} stops working.`, "Replace it"))) return;
    openDialog(name, h("p", {}, await done("reset")));
  }
  const to = exactInput({ required: true });
  const rename = () => act("rename", { name, to: to.value }).then(() => dialog.close());
  const dialog = openDialog(
    name,
    row(
      button("Mute", () => done("mute")),
      button("Disconnect", () => done("kick")),
      button("Ban", () => done("ban", { address: false })),
      button("Ban their address", banAddress),
      button("Take off the lists", () => done("unlist")),
      button("New password", reset),
    ),
    form(rename, row(field("New name", to), h("button", {}, "Rename"))),
  );
}
