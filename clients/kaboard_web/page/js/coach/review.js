// A finished game with the coach's comments, to step through and to play on from.

import { goToTable, tableLink } from "../routes.js";
import { Display } from "../table/display.js";
import { stepButtons } from "../table/replay.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { setTitle } from "../ui/title.js";
import { attempt, onRefusal } from "../ui/toasts.js";
import { chancesGraph } from "./graph.js";

const OPPONENTS = ["easy", "medium", "hard"];
const SMALLEST_MISTAKE = 0.1;

/** @param {Visit} visit @param {number} table */
export async function reviewView({ hub, signal }, table) {
  const state = await hub.call("state", { table });
  const names = state.players.map((player) => player?.name ?? "");
  const seat = state.seat ?? 0;
  setTitle(`Review · ${hub.game(state.game).title} · kaboard`);

  const display = new Display(state.game, signal);
  const verdict = h("div", { class: "findings", "aria-live": "polite" });
  const comment = h("p", { class: "task", "aria-live": "polite" });
  const counter = h("span", { class: "counter" });
  const level = select(
    OPPONENTS.map((name) => [name, name]),
    names.find((name) => OPPONENTS.includes(name)) ?? "medium",
  );
  const playOn = button("Play on from here", start, { class: "primary" });
  /** @type {{review: Review, graph: ReturnType<typeof chancesGraph>} | null} */
  let found = null;
  let moment = await hub.call("scene", { table });

  async function start() {
    goToTable(await hub.call("play_on", { table, ply: moment.ply, level: level.value }));
  }

  /** @param {number | null} ply */
  async function go(ply) {
    if (ply === null) return;
    const from = moment;
    moment = await hub.call("scene", { table, ply });
    draw(moment.ply === from.next);
  }

  /** @param {boolean} isNextMove */
  function draw(isNextMove) {
    display.showScene(moment.scene, isNextMove);
    counter.textContent = `Move ${moment.ply} of ${moment.plies}`;
    playOn.disabled = moment.next === null && state.result?.reason === "rules";
    found?.graph.mark(moment.ply);
    const coming = found?.review.moves.find(({ ply }) => ply === moment.ply + 1);
    fill(comment, coming ? describe(coming, names) : found && state.result?.text);
    const better = coming && isMistake(coming) ? [coming.best] : [];
    display.board.element.dataset.role = `seat${coming?.seat}`;
    display.board.overlay({ chosen: better, preview: better });
  }

  async function fetchReview() {
    fill(verdict, h("p", { class: "loading" }, "The coach is going through the game…"));
    const review = await hub.call("review", { table });
    const label = `Winning chances of ${names[seat]}`;
    const graph = chancesGraph(review, seat, label, (ply) => attempt(() => go(ply)));
    const turned = review.turning_point;
    found = { review, graph };
    fill(
      verdict,
      h("h2", {}, label),
      graph.element,
      h("p", { class: "aside" }, "Solid: proved. Dotted: estimated. Tap the graph to go there."),
      review.summary.map((sentence) => h("p", {}, sentence)),
      turned !== null && button("Go to the turning point", () => go(turned - 1)),
    );
    // Whoever began to step through the game while waiting is left where they are.
    await go(turned !== null && moment.next === null ? turned - 1 : moment.ply);
  }

  /** @returns {Promise<void>} */
  const load = () =>
    onRefusal(fetchReview, (reason) =>
      fill(verdict, h("p", { class: "problem" }, reason), button("Ask again", load)),
    );

  draw(false);
  load();
  return h(
    "div",
    { class: "coach" },
    h("h1", {}, "Review ", h("small", {}, names.join(", "))),
    h(
      "div",
      { class: "stage" },
      display.board.element,
      display.board.hands.element,
      stepButtons((destination) => go(destination(moment)), counter),
    ),
    comment,
    verdict,
    h("div", { class: "play-on row" }, field("Against", level), playOn),
    display.story,
    display.panels,
    h("a", { class: "button", href: tableLink(table) }, "Back to the table"),
  );
}

/** @param {Verdict} verdict */
function isMistake({ move, best, before, after }) {
  return move !== best && before - after >= SMALLEST_MISTAKE;
}

/** @param {Verdict} verdict @param {string[]} names */
function describe(verdict, names) {
  const { seat, move, line, before, after, proven } = verdict;
  const [from, to] = [before, after].map((chance) => `${Math.round(100 * chance)}%`);
  const change = from === to ? `stay at ${to}` : `go from ${from} to ${to}`;
  const played = `Next, ${names[seat]} plays ${move}. Their chances ${change}`;
  const better = isMistake(verdict) ? ` Better: ${line.join(" ")}.` : "";
  return `${played}${proven ? " (proved)" : ""}.${better}`;
}
