// Lays out one table, and passes each new state to its parts.

import { throwConfetti } from "../scene/motion.js";
import { drawLegend } from "../scene/panels.js";
import { chatCard } from "../ui/chat.js";
import { exactInput, field, form, row } from "../ui/controls.js";
import { drawer, fill, h } from "../ui/dom.js";
import { withInbox } from "../ui/inbox.js";
import { setTitle } from "../ui/title.js";
import { headline, listed, settings } from "../ui/words.js";
import { mainActions, situation, tools } from "./actions.js";
import { LastBigEvent } from "./big-events.js";
import { Display } from "./display.js";
import { ratedWords } from "./fairness.js";
import { Log } from "./log.js";
import { MoveList } from "./move-list.js";
import { Moves } from "./moves.js";
import { refereeOf } from "./referee.js";
import { replayControls } from "./replay.js";
import { sharing } from "./share.js";

/** @typedef {import("./actions.js").Situation} Situation */

/**
 * Returns the table's element, and a function that shows a state and says how long to leave it.
 * @param {Visit} visit
 * @param {State} first
 */
export function buildTable(visit, first) {
  const { hub, signal } = visit;
  const game = hub.game(first.game);
  const display = new Display(game.name, signal);
  display.seats.names = game.seats;
  const moves = new Moves(refereeOf(hub, first.table), display.board, first);
  const bigEvent = new LastBigEvent();
  const log = new Log(visit, first.table);
  // A score sheet suits the games whose sides have names. Any game has the log's sentences.
  const list = game.seats.length ? new MoveList(hub) : undefined;
  const typing = typingForm(moves);
  const status = h("div", { class: "status" });
  const next = h("div", { class: "next row", "aria-live": "polite" });
  const toolbar = h("div", { class: "tools row" });
  const legend = h("ul", { class: "legend", "aria-label": "Key" });
  const phase = h("div", { class: "phase" });

  const about = h("small", {});
  const terms = [`Table ${first.table}`, ...settings(first, game)];
  const element = h(
    "div",
    { class: "table" },
    h("h1", {}, game.title, " ", about),
    display.seats.element,
    h(
      "div",
      { class: "news", "aria-live": "polite" },
      status,
      display.story,
      display.warning,
      bigEvent.element,
    ),
    next,
    h(
      "div",
      { class: "stage" },
      display.board.element,
      display.board.hands.element,
      moves.element,
      phase,
    ),
    display.panels,
    toolbar,
    h(
      "div",
      { class: "extras" },
      list?.element,
      legend,
      typing.element,
      log.element,
      chatCard(visit, first.table),
    ),
  );

  const drawStatus = drawer(status, (/** @type {[string, string]} */ [title, detail]) => [
    h("h2", {}, title),
    detail && h("p", {}, detail),
  ]);
  const drawNext = drawer(next, (/** @type {Situation} */ now) => mainActions(hub, now));
  const hint = () => moves.hint();
  const drawTools = drawer(toolbar, (/** @type {Situation} */ now) => tools(hub, now, hint));
  const drawKey = drawer(legend, (/** @type {Item[]} */ items) => drawLegend(game.name, items));

  let shown = first;
  withInbox(visit, () => drawNext(situation(hub, shown)));

  /** @param {State} state */
  function enterPhase(state) {
    const justWon = element.dataset.status === "playing" && isWinner(state);
    if (justWon) throwConfetti();
    element.dataset.status = state.status;
    fill(
      phase,
      state.status === "open" && sharing(hub, state.table),
      state.status === "over" && replayControls(hub, state, display.showScene.bind(display), list),
    );
  }

  /** @param {State} state @param {number} arrived */
  function show(state, arrived) {
    const duration = display.show(state, arrived);
    if (duration !== null) {
      moves.show(state);
      list?.show(state);
    }
    if (element.dataset.status !== state.status) enterPhase(state);
    bigEvent.show(state);
    log.show(state);
    shown = state;
    const now = situation(hub, state);
    element.classList.toggle("my-turn", now.myTurn);
    element.classList.toggle("gridless", !state.scene?.grid && !state.scene?.hands.length);
    element.classList.toggle("cards-only", !state.scene?.grid && !!state.scene?.hands.length);
    element.classList.toggle("seated", now.seated);
    element.dataset.ply = String(state.ply);
    setTitle(`${headline(state)} · ${game.title} · kaboard`);
    drawStatus([headline(state), detail(state)]);
    drawNext(now);
    drawTools(now);
    about.textContent = [...terms, ratedWords(state)].filter(Boolean).join(" · ");
    // The seats above already show whose pieces are whose.
    drawKey((state.scene?.legend ?? []).filter((item) => !isPlayer(state, item.value)));
    typing.advise(state.scene?.advice ?? "");
    // Nobody waits for their own steps to be played back.
    return now.myTurn ? 0 : (duration ?? 0);
  }
  return { element, show };
}

/** @param {State} state */
function detail({ result, closed, unknown_names = [] }) {
  if (unknown_names.length)
    return `Nobody here is called ${listed(unknown_names)}. Check the spelling, or wait for them to come.`;
  return result?.text ?? (closed ? `Why: ${closed}.` : "");
}

/** @param {State} state @param {string} name */
function isPlayer({ players }, name) {
  return players.some((player, seat) =>
    [player?.name, `${player?.name} ${seat + 1}`].includes(name),
  );
}

/** @param {State} state */
function isWinner({ seat, result }) {
  return seat !== null && !!result?.winners.includes(seat);
}

/** @param {Moves} moves */
function typingForm(moves) {
  const input = exactInput({ required: true });
  const advice = h("p", { class: "aside" });
  async function play() {
    await moves.type(input.value);
    input.value = "";
  }
  const entry = form(play, row(field("Your move", input), h("button", {}, "Play")), advice);
  return {
    element: h("details", { class: "typing" }, h("summary", {}, "Type a move"), entry),
    advise: (/** @type {string} */ text) => fill(advice, text),
  };
}
