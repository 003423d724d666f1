// One table: follows it for as long as its link is in the address bar, and lays out its parts.

import { throwConfetti } from "../scene/motion.js";
import { drawLegend } from "../scene/panels.js";
import { timeToStart } from "../tournament/words.js";
import { chatCard } from "../ui/chat.js";
import { container, html, render } from "../ui/html.js";
import { withInbox } from "../ui/inbox.js";
import { play } from "../ui/sound.js";
import { setTitle } from "../ui/title.js";
import { aside, button, deadEnd, form, inputField, LOADING, row } from "../ui/widgets.js";
import { headline, listed, mySeats, seatName, sentence, settings } from "../ui/words.js";
import { followRematch, nextSteps, saveRecord, tools } from "./actions.js";
import { Display } from "./display.js";
import { follow } from "./follow.js";
import { Log } from "./log.js";
import { Moves, refereeOf } from "./moves.js";
import { isBigEvent, isMyTurn } from "./pacer.js";
import { Replay } from "./replay.js";
import { sharing } from "./share.js";
import { passDevice } from "./shared-device.js";

const SECONDS_BEFORE_THE_FANFARE = 0.6;

/** @param {Visit} visit @param {number} number */
export function tableView(visit, number) {
  const holder = container("div");
  /** @type {Table | undefined} */
  let table;

  /** @param {State} state @param {number} arrived */
  function show(state, arrived) {
    table ??= new Table(visit, state);
    if (!table.element.isConnected) render(table.element, holder);
    return table.show(state, arrived);
  }

  /** @param {string} reason */
  function refused(reason) {
    /** @param {Child} [extra] */
    const draw = (extra) =>
      render(deadEnd("Can’t show this table", sentence(reason), extra), holder);
    draw();
    // A table that the hub can't run still has its record.
    visit.hub.call("record", { table: number }).then(
      () =>
        table?.element.isConnected ||
        draw(button("Save record", () => saveRecord(visit.hub, number, "table"))),
      () => {},
    );
  }

  render(LOADING, holder);
  follow(visit, number, show, refused);
  return holder;
}

class Table {
  element = container("div", "table");
  #visit;
  #game;
  #display;
  #moves;
  #log;
  #chat;
  /** @type {State | null} */
  #state = null;
  #arrived = 0;
  /** @type {Replay | undefined} */
  #replay;
  /** The report of a blast or the like. It stays in view until the player's own next move. */
  #bigEvent = "";

  /** @param {Visit} visit @param {State} first */
  constructor(visit, first) {
    const { hub, signal } = visit;
    this.#visit = visit;
    this.#game = hub.game(first.game);
    this.#display = new Display(first.game, signal);
    this.#display.seats.names = this.#game.seats;
    this.#moves = new Moves(refereeOf(hub, first.table), this.#display.board, first);
    this.#log = new Log(visit, first);
    this.#chat = chatCard(visit, first.table);
    withInbox(visit, () => this.#draw());
    followRematch(visit, first.table, () => this.#draw());
  }

  /**
   * Returns how many milliseconds to leave the state on show.
   * @param {State} state
   * @param {number} arrived
   */
  show(state, arrived) {
    const before = this.#state;
    [this.#state, this.#arrived] = [state, arrived];
    passDevice(this.#game, before, state, this.#moves.lastButton);
    const duration = this.#display.show(state, arrived);
    if (duration !== null) {
      this.#moves.show(state, mySeats(state).length > 1);
      const hasActed = before && (isMyTurn(before) || state.ply < before.ply);
      if (hasActed || state.status !== "playing") this.#bigEvent = "";
      if (isBigEvent(state) && state.status === "playing")
        this.#bigEvent = state.scene?.story ?? "";
    }
    if (state.status === "over" && !this.#replay) this.#finish(state, before?.status === "playing");
    this.#log.show(state);
    this.#draw();
    // Nobody waits for their own steps to be played back.
    return isMyTurn(state) ? 0 : (duration ?? 0);
  }

  /** @param {State} state @param {boolean} hasJustEnded */
  #finish(state, hasJustEnded) {
    const replay = new Replay(this.#visit, state, ({ scene, ply }, isNextMove) => {
      this.#display.showScene(scene, isNextMove);
      this.#log.mark(ply);
    });
    this.#replay = replay;
    this.#log.link((ply) => replay.goTo(ply));
    if (!hasJustEnded) return;
    play(hasWon(state) ? "win" : "end", { after: SECONDS_BEFORE_THE_FANFARE });
    if (hasWon(state)) throwConfetti();
  }

  #draw() {
    const state = this.#state;
    if (!state) return;
    const { hub } = this.#visit;
    const { board, seats, story, warning, panels } = this.#display;
    const { table, status, scene, seat } = state;
    const rating = state.rated ? "rated" : state.unrated && `unrated: ${state.unrated}`;
    const terms = [`Table ${table}`, ...settings(state, this.#game), rating].filter(Boolean);
    // The seats already show whose pieces are whose.
    const key = (scene?.legend ?? []).filter((item) => !isPlayer(state, item.value));
    const isOver = status === "over";

    const { classList, dataset } = this.element;
    classList.toggle("my-turn", isMyTurn(state));
    classList.toggle("gridless", !scene?.grid && !scene?.hands.length);
    classList.toggle("cards-only", !scene?.grid && !!scene?.hands.length);
    classList.toggle("seated", seat !== null);
    Object.assign(dataset, { status, ply: state.ply });
    setTitle(`${headline(state)} · ${this.#game.title} · kaboard`);
    render(
      html`
        <h1>${this.#game.title} <small>${terms.join(" · ")}</small></h1>
        <div class="scoreboard">
          ${seats.element}
          <div class="status" aria-live="polite">
            ${isOver ? html`<p aria-hidden="true">Game over</p>` : html`<h2>${headline(state)}</h2>`}
          </div>
        </div>
        <div class="news" aria-live="polite">
          ${isOver ? result(state) : remark(state)}
          ${timeToStart(state, this.#arrived)}
          ${story}
          ${warning}
          <p class=${this.#bigEvent === scene?.story ? "big-event fresh" : "big-event"}>${this.#bigEvent}</p>
        </div>
        <div class="next row" aria-live="polite">${nextSteps(hub, state, () => this.#draw())}</div>
        <div class="stage">
          ${board.element}
          ${board.hands.element}
          ${this.#moves.element}
          <div class="phase">${status === "open" && seat !== null ? sharing(hub, state) : this.#replay?.element}</div>
        </div>
        ${isOver && this.#log.element}
        ${panels}
        <div class="tools row">${tools(hub, state, () => this.#moves.hint())}</div>
        <div class="extras">
          ${drawLegend(state.game, key)}
          ${status === "playing" && seat !== null && this.#typingForm(scene?.advice)}
          ${status === "playing" && this.#log.element}
          ${this.#chat}
        </div>`,
      this.element,
    );
  }

  /** @param {string} [advice] */
  #typingForm(advice) {
    /** @param {Record<string, string>} values @param {HTMLFormElement} element */
    const send = async ({ move }, element) => {
      await this.#moves.type(move);
      element.reset();
    };
    const field = inputField({ name: "move", label: "Your move", required: true });
    return html`<details class="typing">
      <summary>Type a move</summary>
      ${form(send, row(field, html`<button>Play</button>`), aside(advice))}
    </details>`;
  }
}

/** Who won, with the reason next to it. @param {State} state */
function result(state) {
  return html`<div class=${hasWon(state) ? "result won" : "result"}>
    <h2>${headline(state)}</h2>
    <p>${state.result?.text} ${state.result?.ratings_note && sentence(state.result.ratings_note)}</p>
  </div>`;
}

/** @param {State} state */
function remark({ closed, unknown_names = [], away_names = [], expected = [], players, clocks }) {
  const absent = listed(expected.map((seat) => seatName(players, seat)));
  const remarks = [
    unknown_names.length > 0 &&
      `Nobody here is called ${listed(unknown_names)}. Check the spelling, or show them this link.`,
    away_names.length > 0 &&
      `${listed(away_names)} ${away_names.length > 1 ? "are" : "is"} away, and will see the invitation on coming back.`,
    absent && clocks && `No clock runs until ${absent} ${expected.length > 1 ? "come" : "comes"}.`,
    closed && `Why: ${closed}.`,
  ];
  return remarks.map((text) => text && html`<p class="remark">${text}</p>`);
}

/** @param {State} state @param {string} name */
function isPlayer({ players }, name) {
  return players.some((player, seat) =>
    [player?.name, `${player?.name} ${seat + 1}`].includes(name),
  );
}

/** @param {State} state */
function hasWon(state) {
  // On a shared device, one of its people has won.
  return mySeats(state).some((seat) => state.result?.winners.includes(seat));
}
