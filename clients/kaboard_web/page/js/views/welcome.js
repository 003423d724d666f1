// Asks for a name, and for a password or resume code only when one is needed.

import { HubError } from "../hub/socket.js";
import { aside, button, exactInput, field, form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { passwordField } from "../ui/password.js";
import { sentence } from "../ui/words.js";

/** @param {Visit} visit @param {Credentials | null} kept what the hub has just refused, if anything */
export function welcomeView({ hub }, kept) {
  const name = exactInput({ required: true, value: kept?.name ?? "" });
  const secret = passwordField(
    hub.about.members_only ? "Your password" : "Is that you? Your password or resume code",
    { autocomplete: "current-password" },
    hub.about.members_only ? "It is on your card." : "If it isn’t, pick another name.",
  );
  secret.element.hidden = !hub.about.members_only;
  const haveCode = button("I have a resume code", askForSecret, { class: "quiet" });
  const password = hubPassword(hub);

  function askForSecret() {
    secret.element.hidden = false;
    haveCode.remove();
  }

  async function enter() {
    try {
      await hub.signIn({
        // A name has no spaces, but "Mary Ann" is a fair answer to the question.
        name: name.value.trim().replace(/\s+/g, "_"),
        // A guest whose name has gone to someone else takes their games to the next one.
        secret: secret.input.value || kept?.secret,
        password: password.read(),
      });
    } catch (error) {
      if (error instanceof HubError && error.code === "name_taken") askForSecret();
      throw error;
    }
  }

  return welcomeCard(
    "Come and play",
    kept && hub.refusal && h("p", { class: "problem" }, sentence(hub.refusal)),
    form(enter, field("Your name", name), secret.element, password.field, submitButton("Let’s go")),
    !hub.about.members_only && [aside("No account needed."), haveCode],
  );
}

/** @param {string} title @param {...Child} children */
export function welcomeCard(title, ...children) {
  const logo = h("img", { src: "icon.svg", alt: "" });
  return h("div", { class: "card narrow welcome" }, logo, h("h1", {}, title), children);
}

/** @param {Hub} hub */
export function hubPassword(hub) {
  const help = "Ask your host for it.";
  const { element, input } = passwordField("The hub’s password", { required: true }, help);
  return { field: hub.about.password && element, read: () => input.value || undefined };
}
