// Shows a game's rules: its guide with pictures, or else its plain text.

import { Board } from "../scene/board.js";
import { symbol } from "../scene/panels.js";
import { openDialog } from "../ui/dialogs.js";
import { html } from "../ui/html.js";

/** An indented word, a gap, and then what the word means. */
const TERM = /^ {1,4}(\p{L}{2,}) {2,}(?=\p{L})/mu;
const BULLET = /^[-*] /m;

/** @param {Hub} hub @param {string} game @param {State["options"]} [options] a table's */
export async function openRules(hub, game, options) {
  const guide = await hub.call("guide", { game, options });
  const text = guide.length ? "" : await hub.call("rules", { game, options });
  const paragraphs = text.trimEnd().split(/\n\s*\n/);
  const content = text ? paragraphs.map(paragraph) : guide.map((each) => topic(game, each));
  openDialog(`How to play ${hub.game(game).title}`, content).classList.add("wide");
}

/** @param {string} game @param {Topic} topic */
function topic(game, { title, text, items, grids }) {
  const things = items.map(
    (item) => html`<li>
      ${symbol(game, { ...item, label: "" })}<span><b>${item.label}</b>: ${item.value}</span>
    </li>`,
  );
  const figures = grids.map((grid) => {
    const board = new Board(game);
    board.show({ grid, waves: [], hands: [] }, false);
    return html`<div class="figure-board" inert>${board.element}</div>`;
  });
  return html`<section class="topic">
    <h3>${title}</h3>
    <p>${text}</p>
    ${figures.length > 0 && html`<div class="figures">${figures}</div>`}
    ${things.length > 0 && html`<ul>${things}</ul>`}
  </section>`;
}

/**
 * Prose and lists flow to fit the screen. Other indented text may be a diagram, so it stays as is.
 * @param {string} text
 */
function paragraph(text) {
  if (text.search(TERM) === 0) {
    const parts = text.split(TERM).slice(1);
    const entries = parts.map((it, index) =>
      index % 2 ? html`<dd>${it}</dd>` : html`<dt>${it}</dt>`,
    );
    return html`<dl class="terms">${entries}</dl>`;
  }
  const [opening, ...points] = text.split(BULLET);
  if (/^[ \t]/m.test(opening)) return html`<pre tabindex="0">${text}</pre>`;
  const items = points.map((point) => html`<li>${point}</li>`);
  return [opening && html`<p>${opening}</p>`, items.length > 0 && html`<ul>${items}</ul>`];
}
