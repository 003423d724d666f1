// People who share a device: it asks to be passed on whenever the next turn is at risk.

import { openDialog } from "../ui/dialogs.js";
import { container, html, render } from "../ui/html.js";
import { button } from "../ui/widgets.js";
import { mySeats } from "../ui/words.js";

/** Long enough for the second half of a slow double tap to land on nothing. */
const READY_AFTER_MS = 900;

/**
 * Asks to pass the device if the next player has secrets, or if one more tap on the button that
 * ended the last turn would end theirs too.
 * @param {Game} game
 * @param {State | null} before the state that was on show
 * @param {State} state
 * @param {string | undefined} lastButton the label of the button that made the last move, if any
 */
export function passDevice(game, before, state, lastButton) {
  const { status, seat, scene } = state;
  const isSameSeat = before?.status === "playing" && before.seat === seat;
  if (status !== "playing" || seat === null || isSameSeat || mySeats(state).length < 2) return;
  const couldRepeat = scene?.choices.some(({ move, taps }) => (taps[0] ?? move) === lastButton);
  if (!game.has_secrets && !couldRepeat) return;

  const name = game.seats[seat] ?? `Player ${seat + 1}`;
  const content = container("div", "stack");
  const note = game.has_secrets && html`<p>Everyone else, look away.</p>`;
  /** @param {boolean} disabled */
  const draw = (disabled) =>
    render(
      [note, button(`I’m ${name}`, () => dialog.close(), { class: "primary", disabled })],
      content,
    );
  draw(true);
  for (const older of document.querySelectorAll("dialog.pass")) {
    /** @type {HTMLDialogElement} */ (older).close();
  }
  const dialog = openDialog(`Pass the device to ${name}`, content);
  dialog.classList.add("pass");
  dialog.classList.toggle("opaque", game.has_secrets);
  setTimeout(() => {
    draw(false);
    content.querySelector("button")?.focus();
  }, READY_AFTER_MS);
}
