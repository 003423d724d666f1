// Undos and draws: asking, answering, and saying what became of a request.

import { linkedTable } from "../routes.js";
import { button } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";
import { playerName } from "../ui/words.js";

const WORDS = {
  undo: {
    mine: "You asked to take back your turn.",
    theirs: "asks to take back a turn.",
    yes: "Allow it",
    name: "the undo",
  },
  draw: { mine: "You offered a draw.", theirs: "offers a draw.", yes: "Agree", name: "the draw" },
};

/**
 * The requests that stand, as far as their buttons depend on them.
 * @param {State} state
 */
export function requestsAt(state) {
  return /** @type {const} */ (["undo", "draw"]).flatMap((what) => {
    const seat = state[what];
    if (seat === null) return [];
    const unrates = what === "undo" && state.rated;
    return [{ what, name: playerName(state.players[seat]), mine: isMe(state, seat), unrates }];
  });
}

/** @param {Hub} hub @param {number} table @param {ReturnType<typeof requestsAt>[number]} request */
export function drawRequest(hub, table, { what, name, mine, unrates }) {
  const words = WORDS[what];
  const decline = () => hub.call("decline", { table, what });
  const cost = unrates ? " The game will then not be rated." : "";
  if (mine) return [h("p", {}, words.mine, cost), button("Never mind", decline)];
  return [
    h("p", {}, `${name} ${words.theirs}`, cost),
    button(words.yes, () => hub.call(what, { table, accept: true }), { class: "primary" }),
    button("Refuse", decline),
  ];
}

/** @param {Hub} hub @param {number} table @param {boolean} rated */
export async function askToUndo(hub, table, rated) {
  if (rated && !(await ask("A game with an undo in it isn’t rated.", "Undo"))) return;
  await hub.call("undo", { table, accept: false });
}

/** @param {Hub} hub @param {number} table */
export async function offerDraw(hub, table) {
  if (await ask("If the other side agrees, the game ends as a draw.", "Offer a draw"))
    await hub.call("draw", { table });
}

/**
 * Says so when a request at any of the player's tables comes to nothing.
 * @param {Hub} hub
 */
export function announceAnswers(hub) {
  /** @type {Set<string>} a state also comes when someone arrives or leaves, and that is no news */
  const standing = new Set();
  hub.on("state", (state) => {
    const { table, seat, declined, closed, players } = state;
    if (seat === null) return;
    if (declined && standing.has(`${table} ${declined.what}`) && !isMe(state, declined.seat)) {
      const [who, what] = [playerName(players[declined.seat]), WORDS[declined.what].name];
      const said = {
        refused: `${who} refused ${what}.`,
        withdrawn: `${who} no longer asks for ${what}.`,
        played_on: `${who} played on, which refuses ${what}.`,
      };
      toast(said[declined.how]);
    }
    if (closed && table !== linkedTable()) toast(`Table ${table} is closed: ${closed}.`);
    standing.delete(`${table} undo`);
    standing.delete(`${table} draw`);
    for (const { what } of requestsAt(state)) standing.add(`${table} ${what}`);
  });
}

/** @param {State} state @param {number} other */
function isMe({ players, seat }, other) {
  return seat !== null && players[other]?.name === players[seat]?.name;
}
