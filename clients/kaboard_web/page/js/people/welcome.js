// Asks for a name, and for a password or a guest's code only when one is needed.

import { HubError } from "../hub/socket.js";
import { container, html, render } from "../ui/html.js";
import { aside, button, form, inputField, submitButton } from "../ui/widgets.js";
import { sentence } from "../ui/words.js";
import { passwordField } from "./password.js";

/**
 * @param {Visit} visit
 * @param {Credentials | null} kept the name on a card, or what the hub has just refused
 */
export function welcomeView({ hub }, kept) {
  const element = container("div");
  const forMembers = hub.about.members_only || !!kept?.registered;
  let asksForSecret = forMembers || (!!kept && !kept.secret);

  function askForSecret() {
    asksForSecret = true;
    draw();
    element.querySelector(/** @type {"input"} */ ("[name=secret]"))?.focus();
  }

  /** @param {Record<string, string>} values */
  async function enter({ name, secret, password, own }) {
    // A guest whose name has gone to someone else takes their games to the next one.
    const guestsCode = kept?.registered ? undefined : kept?.secret;
    // A name has no spaces, but "Mary Ann" is a fair answer to the question.
    const who = { name: name.trim().replace(/\s+/g, "_"), secret: secret || guestsCode };
    try {
      await hub.signIn({ ...who, password, own: !!own }, { existing: !!secret });
    } catch (error) {
      if (error instanceof HubError && error.code === "name_taken") askForSecret();
      throw error;
    }
  }

  function draw() {
    const secret = passwordField({
      name: "secret",
      label: forMembers ? "Your password" : "Your password or code",
      help: forMembers
        ? "If you have a card, it is on there."
        : "New here? Choose a name of your own, and leave this empty.",
      autocomplete: "current-password",
    });
    const value = kept?.name;
    const entry = form(
      enter,
      inputField({ name: "name", label: "Your name", value, required: true }),
      asksForSecret && secret,
      roomPassword(hub),
      ownDeviceBox(!!kept?.own),
      submitButton("Let’s go"),
    );
    const card = welcomeCard(
      "Come and play",
      !!kept && !!hub.refusal && html`<p class="problem">${sentence(hub.refusal)}</p>`,
      entry,
      !forMembers && aside(hub.about.door_shut ? "No new names today." : "No account needed."),
      !asksForSecret && button("I have a password or code", askForSecret, { class: "quiet" }),
    );
    render(card, element);
  }

  draw();
  return element;
}

/** @param {string} title @param {...Child} children */
export function welcomeCard(title, ...children) {
  return html`<div class="card narrow welcome"><img src="icon.svg" alt=""><h1>${title}</h1>${children}</div>`;
}

/** The field named `password`, if the hub has one for everyone. @param {Hub} hub */
export function roomPassword(hub) {
  const label = "The room’s password";
  const field = { name: "password", label, help: "Ask your host for it.", required: true };
  return hub.about.password && passwordField(field);
}

/** @param {boolean} checked @param {(own: boolean) => void} [onChange] */
export function ownDeviceBox(checked, onChange) {
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    onChange?.(target.checked);
  return html`<label class="tick">
    <input type="checkbox" name="own" ?checked=${checked} @change=${change}>
    This is my own device. Keep me signed in.
  </label>`;
}
