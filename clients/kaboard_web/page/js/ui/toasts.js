// Short messages that come and go.

import { HubError } from "../hub/socket.js";
import { byId, h } from "./dom.js";
import { sentence } from "./words.js";

const MOST_AT_ONCE = 3;
const SHOWN_MS = 6_000;
const SHOWN_WITH_ACTION_MS = 30_000;

/** @param {string} text @param {HTMLElement} [action] */
export function toast(text, action) {
  const tray = byId("toasts");
  const close = h("button", { type: "button", class: "quiet", "aria-label": "Dismiss" }, "×");
  const message = h("div", { class: "toast" }, h("p", {}, text), action, close);
  message.addEventListener("click", () => message.remove());
  for (const older of [...tray.children]) {
    if (older.textContent === message.textContent) older.remove();
  }
  if (tray.childElementCount >= MOST_AT_ONCE) tray.firstElementChild?.remove();
  tray.append(message);
  setTimeout(() => message.remove(), action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
  return message;
}

export function clearToasts() {
  byId("toasts").replaceChildren();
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
