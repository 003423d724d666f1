import { container, html, render } from "./html.js";
import { arrangeToasts } from "./toasts.js";
import { button, row } from "./widgets.js";

/** @param {string} title @param {...Child} children */
export function openDialog(title, ...children) {
  const dialog = Object.assign(container("dialog"), { ariaLabel: title });
  const close = button("×", () => dialog.close(), { class: "quiet", label: "Close" });
  render(html`<div class="dialog-head"><h2>${title}</h2>${close}</div>${children}`, dialog);
  dialog.addEventListener("close", () => {
    dialog.remove();
    arrangeToasts();
  });
  document.body.append(dialog);
  dialog.showModal();
  arrangeToasts();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(question, yes) {
  const agree = button(yes, () => dialog.close("yes"), { class: "primary" });
  const refuse = button("Cancel", () => dialog.close(), { autofocus: true });
  const dialog = openDialog("Are you sure?", html`<p>${question}</p>`, row(agree, refuse));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
