// The player's name: its code, its password, and signing out.

import { LOBBY } from "../routes.js";
import { ignoredNames } from "../ui/chat.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { html } from "../ui/html.js";
import { toast } from "../ui/toasts.js";
import { aside, button, form } from "../ui/widgets.js";
import { passwordField } from "./password.js";
import { ownDeviceBox } from "./welcome.js";

const WHAT_A_GUEST_LOSES = `Your name has no password, so you can’t come back after signing out.
  Your past games and lessons go, and you lose any game that you are playing. To keep them, tap
  Cancel and give your name a password.`;

/** @param {Hub} hub @param {Welcome} me */
export function openProfile(hub, me) {
  const wasRegistered = me.registered;
  /** @param {Record<string, string>} values */
  async function register({ password, old }) {
    await hub.register(password, old);
    dialog.close();
    toast(wasRegistered ? "Your password is changed." : `The name ${me.name} is yours now.`);
  }
  function leave() {
    dialog.close();
    return signOut(hub);
  }

  const guest = html`
    ${
      !!me.secret &&
      html`<p>To carry on from another device, give your name and this code:</p>
        <p class="code">${me.secret}</p>`
    }
    <h3>Keep this name</h3>
    ${aside("With a password, the name stays yours and your games can be rated.")}`;
  const member = html`
    <p>This name is yours. On another device, give it with your password.</p>
    <h3>Change the password</h3>
    ${aside("Your other devices will have to give the new one.")}`;
  const old = { name: "old", label: "Old password", autocomplete: "current-password" };
  const fresh = { name: "password", label: "New password", autocomplete: "new-password" };
  const dialog = openDialog(
    me.name,
    button("Sign out", leave),
    ownDeviceBox(hub.isOwnDevice, (own) => hub.setOwnDevice(own)),
    wasRegistered ? member : guest,
    form(
      register,
      html`<input hidden autocomplete="username" .value=${me.name}>`, // for password managers
      wasRegistered && passwordField({ ...old, required: true }),
      passwordField({ ...fresh, required: true }),
      html`<button>${wasRegistered ? "Change it" : "Keep it"}</button>`,
    ),
    ignoredNames(hub),
  );
}

/** @param {Hub} hub */
export async function signOut(hub) {
  // A guest who is playing somewhere else loses nothing by leaving this tab.
  const losesAll = hub.me && !hub.me.registered && hub.me.secret;
  if (losesAll && !(await ask(WHAT_A_GUEST_LOSES, "Sign out"))) return;
  await hub.signOut();
  if (hub.me) history.replaceState(null, "", LOBBY);
  location.reload();
}
