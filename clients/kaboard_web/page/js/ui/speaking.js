// The ways to speak that the host allows, and what to do about someone who is a nuisance.

import { button, field, form, row } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { drawer, h } from "./dom.js";
import { toast } from "./toasts.js";
import { shownName } from "./words.js";

/**
 * A field to type in, or a button for each set phrase. Its card is hidden while chat is off.
 * @param {Visit} visit
 * @param {HTMLElement} card
 * @param {HTMLElement} typing
 * @param {(text: string) => unknown} say
 */
export function offerSpeech({ hub, signal }, card, typing, say) {
  const draw = drawer(card.appendChild(h("div", {})), (/** @type {string[]} */ phrases) =>
    phrases.length ? row(phrases.map((phrase) => button(phrase, () => say(phrase)))) : typing,
  );
  function show() {
    card.hidden = !hub.about.chat;
    draw(hub.about.phrases);
  }
  show();
  hub.on("about", show, signal);
  return card;
}

/** Someone else's name can be tapped. @param {Hub} hub @param {string} name */
export function speaker(hub, name) {
  if (name === hub.me?.name) return h("b", {}, h("bdi", {}, shownName(name)));
  return button(shownName(name), () => openComplaint(hub, name), { class: "speaker" });
}

/** @param {Hub} hub @param {string} name */
function openComplaint(hub, name) {
  const reason = h("input", { autocomplete: "off" });
  async function ignore() {
    await hub.call("ignore", { name });
    dialog.close();
    toast(`You will hear no more from ${name}. To undo that, tap your own name.`);
  }
  async function report() {
    await hub.call("report", { name, reason: reason.value });
    dialog.close();
    toast("The host has been told.");
  }
  const dialog = openDialog(
    shownName(name),
    button("Ignore them", ignore),
    form(report, row(field("What is wrong?", reason), h("button", {}, "Tell the host"))),
  );
}

/** The names that the player ignores, each with a way back. @param {Hub} hub */
export function ignoredNames(hub) {
  const list = h("div", { class: "row" });
  /** @type {(names: string[]) => void} */
  const draw = drawer(list, (names) =>
    names.map((name) =>
      button(`Stop ignoring ${name}`, async () =>
        draw(await hub.call("ignore", { name, ignored: false })),
      ),
    ),
  );
  hub.call("ignore").then(draw, () => {});
  return list;
}
