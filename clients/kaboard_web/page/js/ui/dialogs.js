import { button, row } from "./controls.js";
import { h } from "./dom.js";
import { arrangeToasts } from "./toasts.js";

/** @param {string} title @param {...Child} children */
export function openDialog(title, ...children) {
  const close = button("×", () => dialog.close(), { class: "quiet", "aria-label": "Close" });
  const heading = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = h("dialog", { "aria-label": title }, heading, children);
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
  const dialog = openDialog("Are you sure?", h("p", {}, question), row(agree, refuse));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
