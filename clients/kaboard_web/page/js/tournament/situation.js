// Where a player stands in a tournament, and what they can do about it.

import { goToTable, tableLink } from "../routes.js";
import { ask } from "../ui/dialogs.js";
import { html } from "../ui/html.js";
import { aside, button, row } from "../ui/widgets.js";
import { listed } from "../ui/words.js";
import { topFirst } from "./pairings.js";
import { countdown } from "./words.js";

const MOST_NAMED = 3;

/** @typedef {import("./follow.js").Watched} Watched */

/** @param {Hub} hub @param {Watched} state */
export function situation(hub, state) {
  const { tournament, status, no_show_seconds } = state;
  const mine = state.standings.find(({ name }) => name === hub.me?.name);
  if (status === "over") return mine && say(`You finished in place ${mine.rank}.`);
  if (state.format === "ladder") {
    return aside(html`To enter a bot, run <code>kaboard bot FILE --stay</code> and leave it on.`);
  }
  if (state.removed.includes(hub.me?.name ?? "")) return say("The organiser has removed you.");

  const enter = () => hub.call("enter", { tournament });
  const rule = aside(
    `When your game begins, make your first move within ${no_show_seconds} seconds.`,
  );
  if (mine?.status === "paused") {
    const back = button("I’m back", enter, { class: "primary" });
    return [say("You missed a game, so you aren’t being paired."), back];
  }
  if (mine?.status !== "in") {
    return [button(mine ? "Enter again" : "Enter", enter, { class: "primary" }), rule];
  }
  async function withdraw() {
    const question = "You lose any game that you are playing in it. You can enter again later.";
    if (status === "open" || (await ask(question, "Withdraw"))) {
      await hub.call("withdraw", { tournament });
    }
  }
  const [words, action] = waiting(hub, state, mine.name);
  return [say(words), row(action, button("Withdraw", withdraw)), rule];
}

/** @param {Hub} hub @param {Watched} state @param {string} me @returns {[Child, Child]} */
function waiting(hub, state, me) {
  if (state.status === "open") return ["You are in. Stay on this page until it starts.", null];
  const live = topFirst(state).filter(({ points }) => !points);
  const own = live.find(({ players }) => players.includes(me));
  const toOwn = own && link("Go to your game", own);
  if (state.paused) return ["The tournament is paused, and so are its clocks.", toOwn];
  if (own) return ["Your game is on.", toOwn];
  const second = state.second_games.find(({ players }) => players.includes(me));
  if (second) {
    const opponent = second.players.find((name) => name !== me);
    const when = second.seconds ? html`in ${countdown(second.seconds, state.arrived)}` : "next";
    return [html`Game 2 of 2, against <bdi>${opponent}</bdi>, begins ${when}.`, null];
  }
  const watch = live[0] && link("Watch a game", live[0]);
  if (state.format === "rolling") {
    if (state.seconds_left === 0) return ["Time is up. The last games are finishing.", watch];
    const { game, options } = state;
    const warmUp = async () =>
      goToTable(await hub.call("create", { game, options, opponents: ["easy"] }));
    const offer = button("Play the computer meanwhile", warmUp);
    return ["You play as soon as someone is free.", [offer, watch]];
  }
  const rests = state.pairings.some(({ players }) => players.length === 1 && players[0] === me);
  const matches = [...live, ...state.second_games];
  const names = matches.slice(0, MOST_NAMED).map(({ players }) => players.join(" v "));
  if (matches.length > MOST_NAMED) names.push(`${matches.length - MOST_NAMED} more`);
  const wait = matches.length ? `Waiting for ${listed(names)}.` : "This round is over.";
  return [rests ? `You have a bye this round. ${wait}` : wait, watch];
}

/** @param {Child} words */
function say(words) {
  return html`<p class="situation" role="status">${words}</p>`;
}

/** @param {string} label @param {Pairing} pairing */
function link(label, { table }) {
  return html`<a class="button primary" href=${tableLink(table ?? 0)}>${label}</a>`;
}
