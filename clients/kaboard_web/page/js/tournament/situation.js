// Where a player stands in a tournament, and what they can do about it.

import { goToTable, tableLink } from "../routes.js";
import { aside, button, row } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { listed } from "../ui/words.js";
import { currentPairings } from "./pairings.js";

const MOST_NAMED = 3;

/** @param {Hub} hub @param {Tournament} state */
export function situation(hub, state) {
  const { tournament, status, no_show_seconds } = state;
  const mine = state.standings.find(({ name }) => name === hub.me?.name);
  if (status === "over") return mine && say(`You finished in place ${mine.rank}.`);
  if (mine?.status === "removed") return say("The organiser has removed you.");

  const enter = () => hub.call("enter", { tournament });
  const rule = aside(`When your game begins, move within ${no_show_seconds} seconds.`);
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

/** @param {Hub} hub @param {Tournament} state @param {string} me @returns {[string, Child]} */
function waiting(hub, state, me) {
  if (state.status === "open") return ["You are in. Stay on this page until it starts.", null];
  const current = currentPairings(state);
  const live = current.filter(({ points }) => !points);
  const own = live.find(({ players }) => players.includes(me));
  if (own) return ["Your game is on.", link("Go to your game", own)];
  const watch = live[0] && link("Watch a game", live[0]);
  if (state.paused) return ["The organiser has paused the tournament.", watch];
  if (state.format === "rolling") {
    if (state.seconds_left === 0) return ["Time is up. The last games are finishing.", watch];
    const { game, options } = state;
    const warmUp = async () =>
      goToTable(await hub.call("create", { game, options, opponents: ["easy"] }));
    const offer = button("Play the computer meanwhile", warmUp);
    return ["You play as soon as someone is free.", [offer, watch]];
  }
  const rests = current.some(({ players }) => players.length === 1 && players[0] === me);
  const games = live.slice(0, MOST_NAMED).map(({ players }) => players.join(" – "));
  if (live.length > MOST_NAMED) games.push(`${live.length - MOST_NAMED} more`);
  const wait = live.length ? `Waiting for ${listed(games)}.` : "This round is over.";
  return [rests ? `You have a bye this round. ${wait}` : wait, watch];
}

/** @param {string} words */
function say(words) {
  return h("p", { class: "situation", role: "status" }, words);
}

/** @param {string} label @param {Pairing} pairing */
function link(label, { table }) {
  return h("a", { class: "button primary", href: tableLink(table ?? 0) }, label);
}
