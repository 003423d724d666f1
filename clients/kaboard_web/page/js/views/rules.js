// Shows a game's rules, which are plain text laid out for a terminal.

import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";

/** An indented word, a gap, and then what the word means. */
const TERM = /^ {1,4}(\p{L}{2,}) {2,}(?=\p{L})/mu;
const BULLET = /^[-*] /m;

/** @param {Hub} hub @param {string} game */
export async function openRules(hub, game) {
  const rules = await hub.call("rules", { game });
  const blocks = rules.trimEnd().split(/\n\s*\n/);
  openDialog(`How to play ${hub.game(game).title}`, blocks.map(block)).classList.add("wide");
}

/**
 * Prose and lists flow to fit the screen. Other indented text may be a diagram, so it stays as is.
 * @param {string} text
 */
function block(text) {
  if (text.search(TERM) === 0) {
    const parts = text.split(TERM).slice(1);
    const entries = parts.map((part, index) => h(index % 2 ? "dd" : "dt", {}, part));
    return h("dl", { class: "terms" }, entries);
  }
  const [opening, ...points] = text.split(BULLET);
  if (/^[ \t]/m.test(opening)) return h("pre", { tabindex: 0 }, text);
  const items = points.map((point) => h("li", {}, point));
  return [opening && h("p", {}, opening), items.length > 0 && h("ul", {}, items)];
}
