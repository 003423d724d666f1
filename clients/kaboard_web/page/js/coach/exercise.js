// One lesson or puzzle. The hub keeps no try, so each request holds all the moves so far.

import { courseLink, exerciseLink, LOBBY } from "../routes.js";
import { throwConfetti } from "../scene/motion.js";
import { drawLegend } from "../scene/panels.js";
import { Display } from "../table/display.js";
import { Moves } from "../table/moves.js";
import { openRules } from "../table/rules.js";
import { container, html, render } from "../ui/html.js";
import { play } from "../ui/sound.js";
import { setTitle } from "../ui/title.js";
import { button } from "../ui/widgets.js";

const PAUSE_BEFORE_A_REPLY_MS = 500;

/** @param {Visit} visit @param {Exercise} exercise */
export async function exerciseView({ hub, signal }, exercise) {
  const { game, kind, number } = exercise;
  /** @param {string[]} moves */
  const ask = (moves, hint = false) => hub.call(kind, { game, number, moves, hint });
  let now = await ask([]);
  let latestShow = 0;

  const element = container("div", "coach");
  const display = new Display(game, signal);
  const name = `${kind === "lesson" ? "Lesson" : "Puzzle"} ${number} of ${now.count}`;
  setTitle(`${name} · ${hub.game(game).title} · kaboard`);

  /** @type {import("../table/moves.js").Referee} */
  const referee = {
    async read(text) {
      const { moves } = await ask([...now.moves, text]);
      return { moves: moves.slice(now.moves.length), confirm: null, revision: "" };
    },
    play: async (moves) => show(await ask([...now.moves, ...moves])),
    async hint() {
      const { hint, hint_text } = await ask(now.moves, true);
      return { move: hint ?? "", text: hint_text };
    },
  };
  const picker = new Moves(referee, display.board, positionOf(null));

  /** @param {Scene | null} scene one to pick a move in @returns {import("../table/moves.js").Position} */
  function positionOf(scene) {
    const { seat } = now;
    return { game, status: scene ? "playing" : "over", seat, to_move: seat, scene, revision: "" };
  }

  /** @param {Try} found */
  async function show(found) {
    const moved = found.moves.length > now.moves.length;
    const turn = ++latestShow;
    now = found;
    picker.show(positionOf(null));
    for (const scene of found.scenes) {
      const duration = display.showScene(
        found.moves.length ? scene : { ...scene, story: "" },
        moved,
      );
      if (scene !== found.scenes.at(-1)) await pause(duration + PAUSE_BEFORE_A_REPLY_MS);
      if (turn !== latestShow || signal.aborted) return;
    }
    const scene = found.scenes[found.scenes.length - 1];
    if (found.status === "trying") picker.show(positionOf(scene));
    if (found.status === "solved") {
      throwConfetti();
      play("win", { after: 0.4 });
    }
    draw(scene);
    if (found.status !== "trying")
      element.querySelector(".next")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Scene} scene */
  function draw(scene) {
    const { status, moves, title, text, seat, count } = now;
    const mark = kind === "puzzle" && !moves.length && scene.seats[seat];
    // The task never shrinks, so that the board below stays where the finger is.
    const height = element.querySelector(".task")?.clientHeight;
    const again = async () => show(await ask([]));
    const stepBack = async () => show(await ask(moves.slice(0, -1)));
    element.dataset.status = status;
    render(
      html`
        <h1>${title} <small>${name}</small></h1>
        <p class="task" aria-live="polite" .style=${height ? `min-height: ${height}px` : ""}>${mark && `You are player ${mark}. `}${text}</p>
        <div class="stage">${display.board.element}${display.board.hands.element}${picker.element}</div>
        <div class="next row">
          ${status === "solved" && onwards(exercise, count)}
          ${status === "trying" && button("Hint", () => picker.hint())}
          ${status === "failed" && button("Try again", again, { class: "primary" })}
          ${status !== "solved" && moves.length > 0 && button("Step back", stepBack)}
        </div>
        ${display.panels}
        <div>${display.warning}${display.story}</div>
        ${drawLegend(game, scene.legend)}
        <div class="tools row">
          <a class="button" href=${courseLink(game)}>All lessons and puzzles</a>
          ${button("Rules", () => openRules(hub, game))}
        </div>`,
      element,
    );
  }

  await show(now);
  return element;
}

/** @param {Exercise} exercise @param {number} count */
function onwards(exercise, count) {
  const { kind, number } = exercise;
  const href = number < count ? exerciseLink({ ...exercise, number: number + 1 }) : LOBBY;
  const text = number < count ? `Next ${kind}` : "That’s all. Play a game!";
  return html`<a class="button primary" href=${href}>${text}</a>`;
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
