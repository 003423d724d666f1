// What has happened at a table, a paragraph to a turn. It keeps pace with the board.

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";

export class Log {
  #turns = h("div", { class: "turns", role: "region", "aria-label": "Turns so far", tabindex: 0 });
  element = h(
    "details",
    { class: "log", open: true },
    h("summary", {}, "What happened"),
    this.#turns,
  );
  #hub;
  #table;
  /** @type {LogLine[]} one for each of a run of plies */
  #lines = [];
  #ply = 0;
  #loading = false;

  /** @param {Visit} visit @param {number} table */
  constructor({ hub, signal }, table) {
    this.#hub = hub;
    this.#table = table;
    this.element.addEventListener("toggle", () => this.#catchUp());
    // Moves may have been taken back and played afresh meanwhile.
    hub.on("connected", () => this.#forgetAfter(0), signal);
  }

  /** @param {State} state */
  show({ ply }) {
    if (ply < this.#ply) this.#forgetAfter(ply);
    this.#ply = ply;
    this.#catchUp();
  }

  /** @param {number} ply */
  #forgetAfter(ply) {
    this.#lines = this.#lines.filter((line) => line.ply <= ply);
    this.#draw();
  }

  async #catchUp() {
    const [known, until] = [this.#lines, this.#ply];
    const since = known.at(-1)?.ply ?? 0;
    if (this.#loading || !this.element.open || since >= until) return;
    this.#loading = true;
    await attempt(async () => {
      const more = await this.#hub.call("log", { table: this.#table, since, until });
      if (known !== this.#lines) return;
      this.#lines = more.length && more[0].ply > since + 1 ? more : [...known, ...more];
      this.#draw();
    }, ["offline"]);
    this.#loading = false;
    if (until !== this.#ply) this.#catchUp();
  }

  async #loadEarlier() {
    const [first] = this.#lines;
    const earlier = await this.#hub.call("log", { table: this.#table, until: first.ply - 1 });
    if (first !== this.#lines[0]) return;
    this.#lines = [...earlier, ...this.#lines];
    this.#draw();
  }

  /** The latest turn is at the top, where it needs no scrolling. */
  #draw() {
    const hasEarlier = this.#lines.length > 0 && this.#lines[0].ply > 1;
    const paragraphs = inTurns(this.#lines).map(({ seat, sentences }) =>
      h("p", { "data-role": seat === null ? "plain" : `seat${seat % 8}` }, sentences.join(" ")),
    );
    const earlier = button("Earlier turns", () => this.#loadEarlier(), { class: "quiet" });
    fill(this.#turns, paragraphs.reverse(), hasEarlier && earlier);
  }
}

/** @param {LogLine[]} lines */
function inTurns(lines) {
  /** @type {{seat: number | null, sentences: string[]}[]} */
  const turns = [];
  for (const { seat, text } of lines.filter((line) => line.text)) {
    if (turns.at(-1)?.seat !== seat) turns.push({ seat, sentences: [] });
    turns.at(-1)?.sentences.push(text);
  }
  return turns;
}
