// Short messages that come and go.

import { HubError } from "../hub/socket.js";
import { byId, container, html, render } from "./html.js";
import { keepClear } from "./toast-placement.js";
import { sentence } from "./words.js";

const MOST_AT_ONCE = 3;
const SHOWN_MS = 6_000;
const SHOWN_LONG_MS = 30_000;
const ARRANGE_MS = 200;

const tray = byId("toasts");
let arranging = 0;

/** @param {string} text @param {Child} [action] */
export function toast(text, action, shownMs = action ? SHOWN_LONG_MS : SHOWN_MS) {
  const message = container("div", "toast");
  const close = html`<button type="button" class="quiet" aria-label="Dismiss">×</button>`;
  render(html`<p>${text}</p>${action}${close}`, message);
  message.addEventListener("click", () => message.remove());
  for (const older of [...tray.children]) {
    if (older.textContent === message.textContent) older.remove();
  }
  if (tray.childElementCount >= MOST_AT_ONCE) tray.firstElementChild?.remove();
  tray.append(message);
  arrangeToasts();
  setTimeout(() => message.remove(), shownMs);
  return message;
}

/** For news that nothing else on the page tells, so that a glance away won't miss it. @param {string} text */
export function announce(text) {
  return toast(text, null, SHOWN_LONG_MS);
}

export function clearToasts() {
  tray.replaceChildren();
}

/** Keeps toasts above any dialog, which shuts out all that is outside it, and off the controls. */
export function arrangeToasts() {
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentElement !== home) home.append(tray);
  const messages = /** @type {HTMLElement[]} */ ([...tray.children]);
  // Where there is no room for them all, the oldest makes way.
  while (!messages.every((it) => keepClear(it, home)) && messages.length > 1) {
    messages.shift()?.remove();
  }
  clearTimeout(arranging);
  // What lies under them changes as the page scrolls or is redrawn.
  if (tray.childElementCount > 0) arranging = setTimeout(arrangeToasts, ARRANGE_MS);
}

/**
 * Runs an action, and shows the reason if the hub refuses it.
 * @param {() => unknown} action
 * @param {string[]} [ignored] error codes that need no message
 */
export function attempt(action, ignored = []) {
  return onRefusal(action, (message, code) => ignored.includes(code) || toast(message));
}

/**
 * @param {() => unknown} action
 * @param {(message: string, code: string) => unknown} explain
 */
export async function onRefusal(action, explain) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof HubError)) throw error;
    explain(sentence(error.message), error.code);
  }
}
