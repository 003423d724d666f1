// What has happened at a table: a paragraph to a turn, and a score sheet if the game's sides have
// names. It keeps pace with the board. Once the game is over, each entry leads to its position.

import { seatSymbol } from "../scene/panels.js";
import { container, html, render, repeat } from "../ui/html.js";
import { attempt } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";

export class Log {
  element = container("div", "log");
  #hub;
  #state;
  #hasSheet;
  /** @type {LogLine[]} one for each of a run of plies */
  #lines = [];
  #loading = false;
  #inSight = false;
  /** @type {((ply: number) => void) | null} */
  #goTo = null;
  /** The ply of the position on show. */
  #marked = Infinity;

  /** @param {Visit} visit @param {State} first */
  constructor({ hub, signal }, first) {
    this.#hub = hub;
    this.#state = first;
    this.#hasSheet = hub.game(first.game).seats.length > 0;
    // Moves may have been taken back and played afresh meanwhile.
    hub.on("connected", () => this.#forgetAfter(0), signal);
    // Asking after every move would double a player's requests, mostly for nobody to read.
    const watcher = new IntersectionObserver((changes) => {
      this.#inSight = !!changes.at(-1)?.isIntersecting;
      if (this.#inSight) this.#catchUp();
    });
    watcher.observe(this.element);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  /** @param {State} state */
  show(state) {
    const before = this.#state;
    this.#state = state;
    // The end of a game may tell secrets, and each seat of a shared device has its own.
    if (state.status !== before.status || state.seat !== before.seat) this.#forgetAfter(0);
    else if (state.ply < before.ply) this.#forgetAfter(state.ply);
    this.#catchUp();
  }

  /** @param {(ply: number) => void} goTo what a tap on an entry does from now on */
  link(goTo) {
    this.#goTo = goTo;
    this.#draw();
  }

  /** @param {number} ply of the position on show */
  mark(ply) {
    this.#marked = ply;
    this.#draw();
  }

  /** @param {number} ply */
  #forgetAfter(ply) {
    this.#lines = this.#lines.filter((line) => line.ply <= ply);
  }

  async #catchUp() {
    const [known, { table, ply: until }] = [this.#lines, this.#state];
    const since = known.at(-1)?.ply ?? 0;
    if (this.#loading) return;
    const isWanted = this.#inSight || this.#state.status === "over";
    if (since >= until || !isWanted) return this.#draw();
    this.#loading = true;
    let isStale = false;
    await attempt(async () => {
      let lines = await this.#hub.call("log", { table, since, until });
      if (lines[0]?.ply === since + 1) lines = [...known, ...lines];
      const needsAll = this.#hasSheet || this.#state.status === "over";
      while (needsAll && hasEarlier(lines)) lines = await this.#withEarlier(lines);
      isStale = known !== this.#lines;
      if (!isStale) this.#lines = lines;
      this.#draw();
    }, ["offline"]);
    this.#loading = false;
    if (isStale || until !== this.#state.ply) this.#catchUp();
  }

  /** The hub gives its log a page at a time, from the end. @param {LogLine[]} lines */
  async #withEarlier(lines) {
    const page = { table: this.#state.table, until: lines[0].ply - 1 };
    return [...(await this.#hub.call("log", page)), ...lines];
  }

  async #showEarlier() {
    const known = this.#lines;
    const lines = await this.#withEarlier(known);
    if (known === this.#lines) this.#lines = lines;
    this.#draw();
  }

  #draw() {
    const hasSheet = this.#hasSheet && this.#lines.length > 0;
    render(
      html`
        ${hasSheet && html`<ol class="move-list" aria-label="Moves so far" tabindex="0">${this.#sheet()}</ol>`}
        <details open>
          <summary>What happened</summary>
          <div class="turns" role="region" aria-label="Turns so far" tabindex="0">${this.#turns()}</div>
        </details>`,
      this.element,
    );
    for (const entry of this.element.querySelectorAll("button[aria-current]")) centre(entry);
  }

  #sheet() {
    const startsARound = (/** @type {LogLine} */ line, /** @type {LogLine} */ previous) =>
      line.seat === 0 && previous.seat !== 0;
    const current = Math.min(this.#marked, this.#state.ply);
    return runs(this.#lines, startsARound).map(
      (round) =>
        html`<li>${round.map(({ ply, move }) => this.#entry(move, ply, ply === current))}</li>`,
    );
  }

  /** While the game is on, the latest turn is at the top, where it needs no scrolling. */
  #turns() {
    const told = this.#lines.filter(({ text }) => text);
    const turns = runs(told, (line, previous) => line.seat !== previous.seat);
    const current = turns.filter(([{ seat, ply }]) => seat !== null && ply <= this.#marked).at(-1);
    /** @param {LogLine[]} turn */
    const paragraph = (turn) => {
      const [{ seat }, text] = [turn[0], turn.map((line) => line.text).join(" ")];
      const role = seat === null ? "plain" : seatSymbol(this.#state.scene, seat).role;
      const isLink = this.#goTo && seat !== null;
      const content = isLink
        ? this.#entry(text, turn[turn.length - 1].ply, turn === current)
        : text;
      return html`<p data-role=${role}>${content}</p>`;
    };
    const earlier = button("Earlier turns", () => this.#showEarlier(), { class: "quiet" });
    return [
      repeat(this.#goTo ? turns : turns.reverse(), ([{ ply }]) => ply, paragraph),
      hasEarlier(this.#lines) && earlier,
    ];
  }

  /** @param {string} text @param {number} ply @param {boolean} isCurrent */
  #entry(text, ply, isCurrent) {
    return html`<button type="button" aria-current=${isCurrent && "step"} ?disabled=${!this.#goTo}
      @click=${() => this.#goTo?.(ply)}>${text}</button>`;
  }
}

/** @param {LogLine[]} lines */
function hasEarlier(lines) {
  return lines.length > 0 && lines[0].ply > 1;
}

/** @param {LogLine[]} lines @param {(line: LogLine, previous: LogLine) => boolean} startsARun */
function runs(lines, startsARun) {
  /** @type {LogLine[][]} */
  const found = [];
  for (const [index, line] of lines.entries()) {
    if (index === 0 || startsARun(line, lines[index - 1])) found.push([]);
    found[found.length - 1].push(line);
  }
  return found;
}

/** Not scrollIntoView, which would also move the page from under a finger. @param {Element} entry */
function centre(entry) {
  const list = /** @type {HTMLElement} */ (entry.closest(".move-list, .turns"));
  list.scrollTop = /** @type {HTMLElement} */ (entry).offsetTop - list.clientHeight / 3;
}
