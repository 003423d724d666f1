// The player's name: its resume code, keeping it for good, and giving it up.

import { aside, button, exactInput, field, form, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";

/** @param {Hub} hub @param {Welcome} me @param {() => void} signOut */
export function openProfile(hub, me, signOut) {
  const password = exactInput({ type: "password", required: true, autocomplete: "new-password" });
  async function register() {
    await hub.call("register", { password: password.value });
    me.registered = true;
    dialog.close();
    toast(`The name ${me.name} is yours now.`);
  }

  const forPasswordManagers = h("input", {
    hidden: true,
    autocomplete: "username",
    value: me.name,
  });
  const guest = [
    h("p", {}, "To carry on from another device, give your name and this resume code:"),
    h("p", { class: "code" }, me.secret),
    h("h3", {}, "Keep this name"),
    aside("With a password, the name stays yours and your games can be rated."),
    form(
      register,
      forPasswordManagers,
      row(field("New password", password), h("button", {}, "Keep it")),
    ),
  ];
  const regular = h("p", {}, "This name is yours. On another device, give it with your password.");
  const dialog = openDialog(me.name, me.registered ? regular : guest, button("Sign out", signOut));
}
