// Shows a game's rules: its guide with pictures, or else plain text laid out for a terminal.

import { Board } from "../scene/board.js";
import { symbol } from "../scene/panels.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";

/** An indented word, a gap, and then what the word means. */
const TERM = /^ {1,4}(\p{L}{2,}) {2,}(?=\p{L})/mu;
const BULLET = /^[-*] /m;

/** @param {Hub} hub @param {string} game @param {State["options"]} [options] a table's */
export async function openRules(hub, game, options) {
  const guide = await hub.call("guide", { game, options });
  const rules = guide.length ? "" : await hub.call("rules", { game, options });
  const content = rules
    ? rules
        .trimEnd()
        .split(/\n\s*\n/)
        .map(block)
    : guide.map((each) => topic(game, each));
  openDialog(`How to play ${hub.game(game).title}`, content).classList.add("wide");
}

/** @param {string} game @param {Topic} topic */
function topic(game, { title, text, items, grids }) {
  const things = items.map((item) =>
    h(
      "li",
      {},
      symbol(game, { ...item, label: "" }),
      h("span", {}, h("b", {}, item.label), `: ${item.value}`),
    ),
  );
  const figures = grids.map((grid) => {
    const board = new Board(game);
    board.show({ grid, waves: [], hands: [] }, false);
    return h("div", { class: "figure-board", inert: true }, board.element);
  });
  return h(
    "section",
    { class: "topic" },
    h("h3", {}, title),
    h("p", {}, text),
    figures.length > 0 && h("div", { class: "figures" }, figures),
    things.length > 0 && h("ul", {}, things),
  );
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
