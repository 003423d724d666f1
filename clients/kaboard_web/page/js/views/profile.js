// The player's name: its resume code, its password, and giving it up.

import { LOBBY } from "../routes.js";
import { ignoredNames } from "../ui/chat.js";
import { aside, button, form } from "../ui/controls.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { passwordField } from "../ui/password.js";
import { attempt, toast } from "../ui/toasts.js";

/** @param {Hub} hub @param {Welcome} me */
export function openProfile(hub, me) {
  const wasRegistered = me.registered;
  const password = passwordField("New password", { required: true, autocomplete: "new-password" });
  async function register() {
    await hub.register(password.input.value);
    dialog.close();
    toast(wasRegistered ? "Your password is changed." : `The name ${me.name} is yours now.`);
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
  ];
  const regular = [
    h("p", {}, "This name is yours. On another device, give it with your password."),
    h("h3", {}, "Change the password"),
    aside("Your other devices will have to give the new one."),
  ];
  const submit = h("button", {}, wasRegistered ? "Change it" : "Keep it");
  const dialog = openDialog(
    me.name,
    wasRegistered ? regular : guest,
    form(register, forPasswordManagers, password.element, submit),
    ignoredNames(hub),
    button("Sign out", () => {
      dialog.close();
      return signOut(hub, me);
    }),
  );
}

/** @param {Hub} hub @param {Welcome} me */
async function signOut(hub, me) {
  if (!me.registered && (await mayBePlaying(hub))) {
    const warning = `You are in the middle of a game. If you sign out, only your resume code can
      get you back into it, so write it down first: ${me.secret}`;
    if (!(await ask(warning, "Sign out"))) return;
  }
  await hub.signOut();
  history.replaceState(null, "", LOBBY);
  location.reload();
}

/** With the hub out of reach there is no telling. @param {Hub} hub */
async function mayBePlaying(hub) {
  let playing = true;
  await attempt(async () => {
    const me = (await hub.call("who")).find(({ name }) => name === hub.me?.name);
    playing = !!me?.tables.length;
  }, ["offline"]);
  return playing;
}
