// Lets the player pick a move on the board and with buttons, and sends it.

import { Dragging } from "../scene/dragging.js";
import { focusBoard, listenToBoard } from "../scene/gestures.js";
import { image, seatSymbol } from "../scene/panels.js";
import { Picker } from "../scene/picker.js";
import { ask } from "../ui/dialogs.js";
import { container, html, render, repeat } from "../ui/html.js";
import { onRefusal } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";
import { isNumber, numberEntry } from "./entry.js";

/**
 * What picking a move needs of the hub. A lesson has a referee of its own.
 * @typedef {object} Referee
 * @property {(text: string) => Promise<Reading>} read spells out what was typed
 * @property {(moves: string[], revision: string) => Promise<unknown>} play
 * @property {() => Promise<Hint>} hint
 * @property {(revision: string) => Promise<unknown>} [takeBack]
 */

/**
 * @typedef {import("../scene/picker.js").Tap} Tap
 * @typedef {Pick<State, "game" | "status" | "seat" | "to_move" | "scene" | "revision"
 *   | "can_take_back">} Position
 */

const NO_TOUCH = { byFinger: false, mayMiss: false };
const SLOW_DOUBLE_TAP_MS = 1_200;

/** @param {Hub} hub @param {number} table @returns {Referee} */
export function refereeOf(hub, table) {
  return {
    read: (text) => hub.call("read", { table, text }),
    play: (move, revision) => hub.call("move", { table, revision, move }),
    hint: () => hub.call("hint", { table }),
    takeBack: (revision) => hub.call("take_back", { table, revision }),
  };
}

export class Moves {
  element = container("div", "moves");
  #buttons = Object.assign(container("div", "choices"), {
    role: "group",
    ariaLabel: "Moves",
    tabIndex: -1,
  });
  #prompt = Object.assign(container("p", "prompt"), { role: "status" });
  #referee;
  #board;
  #state;
  #dragging;
  #start = new Picker();
  #picker = this.#start;
  /** @type {Choice | null} a move that is on show, and waits for one more tap */
  #offered = null;
  /** @type {Tap | null} */
  #pointed = null;
  #sent = false;
  /** @type {string[]} the cells whose pieces can be dragged */
  #movable = [];
  /** @type {string[]} the cells that stand for several moves */
  #shortcuts = [];
  #isDeviceShared = false;
  /** @type {(Tap & {at: number, seat: number | null}) | null} */
  #lastTap = null;
  #byFinger = false;

  /**
   * @param {Referee} referee
   * @param {import("../scene/board.js").Board} board
   * @param {Position} state
   */
  constructor(referee, board, state) {
    this.#referee = referee;
    this.#board = board;
    this.#state = state;
    this.element.append(this.#buttons, this.#prompt);
    this.#buttons.addEventListener("pointerdown", ({ pointerType }) => {
      this.#byFinger = pointerType === "touch";
    });
    this.#dragging = new Dragging(board.element, {
      lift: (name) => this.#reset(this.#start.after({ name, isCell: true }) ?? this.#start),
      drop: (name) => this.#drop(name),
    });
    for (const area of [board.element, board.hands.element]) {
      listenToBoard(area, {
        tap: (name, touch) => this.#tap({ name, isCell: true }, touch),
        point: (name) => this.#point(name === null ? null : { name, isCell: true }),
      });
    }
    for (const area of [board.element, board.hands.element, this.#buttons]) {
      area.addEventListener("keydown", ({ key }) => key === "Escape" && this.#reset());
    }
  }

  /** The label of the button that was tapped last, unless a cell has been tapped since. */
  get lastButton() {
    return this.#lastTap?.isCell ? undefined : this.#lastTap?.name;
  }

  /** @param {Position} state one that differs from the last one shown */
  show(state, isDeviceShared = this.#isDeviceShared) {
    this.#state = state;
    this.#isDeviceShared = isDeviceShared;
    const choices = state.status === "playing" ? (state.scene?.choices ?? []) : [];
    this.#start = Picker.start(choices, (name) => this.#board.has(name));
    this.#movable = this.#start.cells.filter((name) =>
      this.#canCarry(this.#start.after({ name, isCell: true })),
    );
    this.#shortcuts = choices.length ? (state.scene?.shortcuts ?? []) : [];
    this.#board.playAs(seatSymbol(state.scene, state.seat ?? 0));
    this.#pointed = null;
    this.#sent = false;
    this.#reset();
  }

  async hint() {
    const { revision, scene } = this.#state;
    this.#say({ text: "Thinking…" });
    await this.#explaining(async () => {
      const { move, moves, taps, text } = await this.#referee.hint();
      if (this.#state.revision !== revision) return;
      const choice = scene?.choices.find((choice) => choice.move === move);
      if (!choice) return this.#say({ text });
      const turn = moves &&
        taps && { move: moves.join(" "), taps: taps.flat(), preview: [], confirm: "" };
      this.#offer(turn ?? choice, text);
      this.#placeFocus(true);
    });
  }

  /** @param {string} text one or more moves, spelled as for the terminal */
  async type(text) {
    await this.#play(await this.#referee.read(text));
  }

  /** @param {Tap} tap @param {import("../scene/gestures.js").Touch} touch */
  #tap(tap, { byFinger, mayMiss }) {
    if (this.#wouldPlayForTheNextPerson(tap)) return;
    this.#lastTap = { ...tap, at: performance.now(), seat: this.#state.seat };
    if (this.#picker.taps.at(-1)?.name === tap.name && !this.#picker.after(tap)) {
      return this.#reset();
    }
    if (tap.isCell && this.#shortcuts.includes(tap.name)) {
      return this.#explaining(() => this.type(tap.name));
    }
    const next = this.#after(tap);
    if (!next && this.#canCarry(this.#picker)) return this.#cannotGoTo(tap.name);
    if (!next) return this.#explain(tap.name);
    const { choice } = next;
    if (!choice) return this.#reset(next);
    // A finger can't hover, so its first tap does the previewing.
    const shown = tap.isCell ? [tap.name] : this.#picker.preview;
    const worthALook =
      mayMiss || (byFinger && choice.preview.some((name) => !shown.includes(name)));
    if (!worthALook || this.#offered === choice) return this.#playChoice(choice);
    this.#offer(choice, `Tap ${tap.isCell ? tap.name : "it"} again to play it.`, this.#picker);
  }

  /** On a shared device, the second half of a slow double tap on a cell. @param {Tap} tap */
  #wouldPlayForTheNextPerson({ name, isCell }) {
    const last = this.#lastTap;
    if (!this.#isDeviceShared || !isCell || last?.name !== name) return false;
    return last.seat !== this.#state.seat && performance.now() - last.at < SLOW_DOUBLE_TAP_MS;
  }

  /** @param {string | null} name the cell that a piece was let go on */
  #drop(name) {
    if (name === null) return this.#reset();
    if (name === this.#dragging.from) return this.#dragging.putBack();
    const tap = { name, isCell: true };
    return this.#picker.after(tap) ? this.#tap(tap, NO_TOUCH) : this.#cannotGoTo(name);
  }

  /**
   * Whether a piece has been picked, and the cell that it goes to comes next.
   * @param {Picker | null} picker
   */
  #canCarry(picker) {
    const [first, second] = picker?.taps ?? [];
    return !!(first?.isCell && !second && this.#board.pieceOn(first.name) && picker?.cells.length);
  }

  /** @param {string} cell */
  #cannotGoTo(cell) {
    const [{ name }] = this.#picker.taps;
    this.#dragging.putBack();
    this.#reset(this.#picker);
    const text = `The ${this.#board.pieceOn(name)} on ${name} can’t go to ${cell}.`;
    this.#say({ text, refused: true });
  }

  /**
   * A tap that doesn't continue the move may still begin another.
   * @param {Tap} tap
   */
  #after(tap) {
    return this.#picker.after(tap) ?? this.#start.after(tap);
  }

  /** @param {string} cell one that begins no choice */
  #explain(cell) {
    const { status, seat, to_move } = this.#state;
    if (status !== "playing" || this.#sent) return;
    this.#reset();
    if (seat === null) return this.#say({ text: "You are watching this game." });
    if (seat !== to_move) return this.#say({ text: "It isn’t your turn yet.", refused: true });
    this.#explaining(async () => {
      const read = await this.#referee.read(cell);
      await this.#play({ ...read, confirm: read.confirm ?? `Play ${read.moves.join(" ")}?` });
    });
  }

  #takeBack() {
    return this.#explaining(() => this.#referee.takeBack?.(this.#state.revision));
  }

  /** @param {Choice} choice a move, or a hint's whole turn */
  #playChoice({ move, confirm }) {
    if (move.includes(" ")) return this.#explaining(() => this.type(move));
    this.#explaining(() => this.#play({ moves: [move], confirm, revision: this.#state.revision }));
  }

  /** @param {Reading} reading */
  async #play({ moves, confirm, revision }) {
    if (confirm && !(await ask(confirm, "Yes, do it"))) return this.#reset();
    this.#sent = true;
    this.#start = new Picker();
    this.#movable = [];
    this.#shortcuts = [];
    this.#reset();
    try {
      await this.#referee.play(moves, revision);
    } catch (error) {
      this.show(this.#state);
      throw error;
    }
  }

  /** @param {() => unknown} action */
  #explaining(action) {
    return onRefusal(action, (text) => this.#say({ text, refused: true }));
  }

  /** @param {Choice} choice @param {string} text @param {Picker} picker */
  #offer(choice, text, picker = this.#start) {
    this.#reset(picker, choice);
    this.#say({ text });
  }

  /** @param {Picker} picker @param {Choice | null} offered */
  #reset(picker = this.#start, offered = null) {
    const byKeyboard = document.activeElement?.matches(":is(.cell, .choices *):focus-visible");
    const midway = picker.taps.length > 0;
    this.#picker = picker;
    this.#offered = offered;
    if (!this.#sent && picker.taps[0]?.name !== this.#dragging.from) this.#dragging.putBack();
    const entry = picker.buttons.some(isNumber) ? (this.#state.scene?.entry ?? "") : "";
    this.#drawButtons(entry);
    const noun = picker.cells.some((name) => this.#board.hands.has(name))
      ? "card"
      : this.#board.noun;
    this.#say({ text: entry ? "" : guidance(picker, noun) });
    this.#overlay();
    // Only for buttons that the move needs: the page must not move while a piece is being dragged.
    const needsButtons = offered || (midway && picker.cells.length === 0);
    if (needsButtons) this.#buttons.scrollIntoView({ block: "nearest" });
    if (byKeyboard) this.#placeFocus(midway && picker.cells.length === 0);
  }

  /**
   * Buttons come and go, and the keyboard must not be left on one that has gone.
   * @param {boolean} needsButton
   */
  #placeFocus(needsButton) {
    if (needsButton) this.#buttons.querySelector("button")?.focus();
    else if (this.#board.element.hidden) this.#buttons.focus();
    else if (document.activeElement === document.body) focusBoard(this.#board.element);
  }

  /** @param {Tap | null} tap */
  #point(tap) {
    this.#pointed = tap;
    this.#overlay();
  }

  #overlay() {
    const picker = this.#picker;
    const ahead = (this.#pointed && this.#after(this.#pointed)) ?? (picker.taps.length && picker);
    this.#board.overlay({
      legal: [...picker.cells, ...(picker.taps.length ? [] : this.#shortcuts)],
      movable: this.#movable,
      chosen: this.#offered?.taps ?? picker.taps.map((tap) => tap.name),
      preview: this.#offered?.preview ?? (ahead ? ahead.preview : []),
    });
  }

  /** @param {{text: string, refused?: boolean}} words */
  #say({ text, refused }) {
    render(refused ? html`<span class="refused">${text}</span>` : text, this.#prompt);
  }

  /** @param {string} entry the label of a field that stands in for the buttons that are numbers */
  #drawButtons(entry) {
    const offered = this.#offered;
    const midway = this.#picker.taps.length > 0;
    // Midway, the other buttons stay, so that each one's effect can be looked at in turn.
    const labels = offered && !midway ? [] : this.#picker.buttons;
    const mayTakeBack = this.#state.can_take_back && !this.#sent && !offered && !midway;
    const pick = (/** @type {string} */ name) => this.#tap({ name, isCell: false }, NO_TOUCH);
    const choices = labels.filter((label) => !(entry && isNumber(label)));
    render(
      [
        entry && !offered && numberEntry(entry, labels.filter(isNumber), pick),
        html`${repeat(choices, String, (label) => this.#choiceButton(label))}`,
        mayTakeBack && button("Step back", () => this.#takeBack()),
        offered && button("Play it", () => this.#playChoice(offered), { class: "primary" }),
        (offered || midway) && button("Back", () => this.#reset(), { class: "quiet" }),
      ],
      this.#buttons,
    );
  }

  /** @param {string} name */
  #choiceButton(name) {
    const tap = { name, isCell: false };
    const press = () => this.#tap(tap, { byFinger: this.#byFinger, mayMiss: false });
    const [point, away] = [() => this.#point(tap), () => this.#point(null)];
    const { game, scene } = this.#state;
    const pictures = scene?.buttons.find(({ label }) => label === name)?.pictures ?? [];
    return html`<button type="button" class="choice" @click=${press} @pointerenter=${point}
      @focus=${point} @pointerleave=${away} @blur=${away}>${pictures.map((it) => image(game, it))}${name}</button>`;
  }
}

/** @param {Picker} picker @param {string} noun what the cells are called */
function guidance({ taps, cells, buttons }, noun) {
  const sofar = taps.map((tap) => tap.name).join(", ");
  if (sofar) return `${sofar}: ${cells.length ? `now pick a marked ${noun}` : "choose how"}.`;
  if (cells.length) return `Pick a marked ${noun}.`;
  return buttons.length > 1 ? "Pick a move." : "";
}
