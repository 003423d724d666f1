// A finished game with the coach's comments, to step through and to play on from.

import { goToTable, tableLink } from "../routes.js";
import { seatSymbol } from "../scene/panels.js";
import { Display } from "../table/display.js";
import { Replay } from "../table/replay.js";
import { container, html, render } from "../ui/html.js";
import { setTitle } from "../ui/title.js";
import { onRefusal } from "../ui/toasts.js";
import { aside, button, selectField } from "../ui/widgets.js";
import { capitalised, seatName, skills } from "../ui/words.js";
import { chancesGraph } from "./graph.js";

/** @param {Visit} visit @param {number} table */
export async function reviewView(visit, table) {
  const { hub, signal } = visit;
  const state = await hub.call("state", { table });
  const names = state.players.map((_, seat) => seatName(state.players, seat));
  const seat = state.seat ?? 0;
  setTitle(`Review · ${hub.game(state.game).title} · kaboard`);

  const element = container("div", "coach");
  const display = new Display(state.game, signal);
  const replay = new Replay(visit, state, show);
  let moment = await hub.call("scene", { table });
  let level =
    state.players.find((player) => skills(hub).includes(player?.name ?? ""))?.name ?? "medium";
  /** @type {Review | null} */
  let review = null;
  let problem = "";

  /** @param {Moment} next @param {boolean} isNextMove */
  function show(next, isNextMove) {
    moment = next;
    display.showScene(moment.scene, isNextMove);
    draw();
  }

  function load() {
    problem = "";
    draw();
    return onRefusal(
      async () => {
        review = await hub.call("review", { table });
        // Whoever began to step through the game while waiting is left where they are.
        const turned = review.turning_point;
        if (turned !== null && moment.next === null) replay.goTo(turned - 1);
      },
      (reason) => {
        problem = reason;
      },
    ).then(draw);
  }

  function findings() {
    if (problem) return [html`<p class="problem">${problem}</p>`, button("Ask again", load)];
    if (!review) return html`<p class="loading">The coach is going through the game…</p>`;
    const label = `Winning chances of ${names[seat]}`;
    const turned = review.turning_point;
    return [
      review.chances.length > 0 && [
        html`<h2>${label}</h2>`,
        chancesGraph(review, seat, label, moment.ply, (ply) => replay.goTo(ply)),
        aside("Solid: proved. Dotted: estimated. Tap the graph to go there."),
      ],
      review.summary.map((sentence) => html`<p>${sentence}</p>`),
      turned !== null && button("Go to the turning point", () => replay.goTo(turned - 1)),
    ];
  }

  function draw() {
    const coming = review?.moves.find(({ ply }) => ply === moment.ply + 1);
    display.board.playAs(seatSymbol(moment.scene, coming?.seat ?? 0));
    display.board.overlay({ chosen: coming?.taps, preview: coming?.preview });
    const playOn = async () =>
      goToTable(await hub.call("play_on", { table, ply: moment.ply, level }));
    // The hub gives a winner the side that is to move.
    const swapsSides = state.outcome === "won" && coming && coming.seat !== seat;
    const invitation = swapsSides
      ? `Try ${names[coming.seat]}’s side from here`
      : "Play on from here";
    const isAtTheEnd = moment.next === null && state.result?.reason === "rules";
    /** @type {[string, string][]} */
    const opponents = skills(hub).map((name) => [name, capitalised(name)]);
    opponents.push(["me", "Someone on this device"]);
    const against = selectField({
      name: "level",
      label: "Against",
      choices: opponents,
      value: level,
      onChange(value) {
        level = value;
      },
    });
    render(
      html`
        <h1>Review <small>${names.join(", ")}</small></h1>
        <div class="stage">${display.board.element}${display.board.hands.element}${replay.element}</div>
        <p class="task" aria-live="polite">${coming ? `Move ${coming.number}: ${coming.text}` : review && state.result?.text}</p>
        <div class="findings" aria-live="polite">${findings()}</div>
        <div class="play-on row">
          ${against}
          ${button(invitation, playOn, { class: "primary", disabled: isAtTheEnd })}
        </div>
        ${display.story}
        ${display.panels}
        <a class="button" href=${tableLink(table)}>Back to the table</a>`,
      element,
    );
  }

  show(moment, false);
  load();
  return element;
}
