// Asks for a name, and for a password or resume code only when one is needed.

import { HubError } from "../hub/socket.js";
import { aside, exactInput, field, form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @param {Visit} visit @param {string} lastName */
export function welcomeView({ hub }, lastName) {
  const name = exactInput({ required: true, value: lastName });
  const secret = exactInput({ type: "password", autocomplete: "current-password" });
  const secretField = field(
    "Is that you? Your password or resume code",
    secret,
    "If it isn’t, pick another name.",
  );
  secretField.hidden = true;
  const password = hubPassword(hub);

  async function enter() {
    try {
      await hub.signIn({
        // A name has no spaces, but "Mary Ann" is a fair answer to the question.
        name: name.value.trim().replace(/\s+/g, "_"),
        secret: secret.value || undefined,
        password: password.read(),
      });
    } catch (error) {
      if (error instanceof HubError && error.code === "name_taken") secretField.hidden = false;
      throw error;
    }
  }

  return welcomeCard(
    "Come and play",
    form(enter, field("Your name", name), secretField, password.field, submitButton("Let’s go")),
    aside("No account needed."),
  );
}

/** @param {string} title @param {...Child} children */
export function welcomeCard(title, ...children) {
  const logo = h("img", { src: "icon.svg", alt: "" });
  return h("div", { class: "card narrow welcome" }, logo, h("h1", {}, title), children);
}

/** @param {Hub} hub */
export function hubPassword(hub) {
  const input = exactInput({ type: "password", required: true });
  return {
    field: hub.about.password && field("The hub’s password", input, "Ask your host for it."),
    read: () => input.value || undefined,
  };
}
