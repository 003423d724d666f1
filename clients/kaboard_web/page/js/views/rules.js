import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";

/** @param {Hub} hub @param {string} game */
export async function openRules(hub, game) {
  const rules = await hub.call("rules", { game });
  const paragraphs = rules
    .trimEnd()
    .split(/\n\s*\n/)
    .map(paragraph);
  openDialog(`How to play ${hub.game(game).title}`, paragraphs).classList.add("wide");
}

/**
 * Prose flows to fit the screen. Indented text may be a diagram, so it keeps its shape.
 * @param {string} text
 */
function paragraph(text) {
  const [opening, ...points] = text.split(/^[-*] /m);
  if (/^\s/m.test(opening)) return h("pre", { tabindex: 0 }, text);
  const list =
    points.length > 0 &&
    h(
      "ul",
      {},
      points.map((point) => h("li", {}, point)),
    );
  return [opening && h("p", {}, opening), list];
}
