// One lesson or puzzle. The hub keeps no try, so each request holds all the moves so far.

import { LOBBY } from "../routes.js";
import { throwConfetti } from "../scene/motion.js";
import { drawLegend } from "../scene/panels.js";
import { Display } from "../table/display.js";
import { Moves } from "../table/moves.js";
import { button } from "../ui/controls.js";
import { drawer, fill, h } from "../ui/dom.js";
import { setTitle } from "../ui/title.js";
import { openRules } from "../views/rules.js";
import { courseLink, exerciseLink } from "./routes.js";

/** @typedef {import("./routes.js").Exercise} Exercise */

const PAUSE_BEFORE_A_REPLY_MS = 500;

/** @param {Visit} visit @param {Exercise} exercise */
export async function exerciseView({ hub, signal }, exercise) {
  const { game, kind, number } = exercise;
  /** @param {string[]} moves */
  const ask = (moves, hint = false) => hub.call(kind, { game, number, moves, hint });
  let now = await ask([]);
  let latestShow = 0;
  /** @type {string | null} */
  let advice = null;

  const display = new Display(game, signal);
  const task = h("p", { class: "task", "aria-live": "polite" });
  const next = h("div", { class: "next row" });
  const legend = h("ul", { class: "legend", "aria-label": "Key" });
  const name = `${kind === "lesson" ? "Lesson" : "Puzzle"} ${number} of ${now.count}`;
  setTitle(`${name} · ${hub.game(game).title} · kaboard`);

  /** @type {import("../table/referee.js").Referee} */
  const referee = {
    async read(text) {
      const { moves } = await ask([...now.moves, text]);
      return { moves: moves.slice(now.moves.length), confirm: null, revision: "" };
    },
    play: async (moves) => show(await ask([...now.moves, ...moves])),
    hint: async () => (advice === null ? null : { move: advice }),
  };
  const picker = new Moves(referee, display.board, stateOf(null));

  async function hint() {
    advice = (await ask(now.moves, true)).hint;
    // A lesson has hints only along its own answer, so whoever has left that starts again.
    if (advice === null) {
      await show(await ask([], true));
      advice = now.hint;
    }
    await picker.hint();
  }

  /** @param {Scene | null} scene one to pick a move in @returns {import("../table/moves.js").Position} */
  function stateOf(scene) {
    const { seat } = now;
    return { game, status: scene ? "playing" : "over", seat, to_move: seat, scene, revision: "" };
  }

  const drawNext = drawer(next, (/** @type {[Try["status"], boolean]} */ [status, begun]) => [
    status === "solved" && onwards(exercise, now.count),
    status === "trying" && button("Hint", hint),
    begun && button(status === "failed" ? "Try again" : "Start again", again, prominence(status)),
  ]);
  const again = async () => show(await ask([]));

  /** @param {Try} found */
  async function show(found) {
    const moved = found.moves.length > now.moves.length;
    const turn = ++latestShow;
    now = found;
    picker.show(stateOf(null));
    for (const scene of found.scenes) {
      const duration = display.showScene(scene, moved);
      if (scene !== found.scenes.at(-1)) await pause(duration + PAUSE_BEFORE_A_REPLY_MS);
      if (turn !== latestShow || signal.aborted) return;
    }
    const scene = found.scenes[found.scenes.length - 1];
    if (!found.moves.length) fill(display.story);
    if (found.status === "trying") picker.show(stateOf(scene));
    if (found.status === "solved") throwConfetti();
    element.dataset.status = found.status;
    const mark = kind === "puzzle" && !found.moves.length && scene.seats[found.seat];
    // It never shrinks, so that the board below stays where the finger is.
    if (task.offsetHeight) task.style.minHeight = `${task.offsetHeight}px`;
    fill(task, mark && `You are ${mark}. `, found.text);
    fill(legend, drawLegend(game, scene.legend));
    drawNext([found.status, found.moves.length > 0]);
    if (found.status !== "trying")
      next.querySelector("a, button")?.scrollIntoView({ block: "nearest" });
  }

  const element = h(
    "div",
    { class: "coach" },
    h("h1", {}, now.title, " ", h("small", {}, name)),
    task,
    h(
      "div",
      { class: "stage" },
      display.board.element,
      display.board.hands.element,
      picker.element,
    ),
    next,
    display.panels,
    h("div", {}, display.warning, display.story),
    legend,
    h(
      "div",
      { class: "tools row" },
      h("a", { class: "button", href: courseLink(game) }, "All lessons and puzzles"),
      button("Rules", () => openRules(hub, game)),
    ),
  );
  await show(now);
  return element;
}

/** @param {Exercise} exercise @param {number} count */
function onwards(exercise, count) {
  const { kind, number } = exercise;
  const href = number < count ? exerciseLink({ ...exercise, number: number + 1 }) : LOBBY;
  const text = number < count ? `Next ${kind}` : "That’s all. Play a game!";
  return h("a", { class: "button primary", href }, text);
}

/** @param {Try["status"]} status */
function prominence(status) {
  return { class: status === "failed" ? "primary" : null };
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
