// Offers of an undo or a draw: making them, answering them, and saying what became of them.

import { ask } from "../ui/dialogs.js";
import { html } from "../ui/html.js";
import { announce } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";
import { listed, mySeats, playerName, seatName } from "../ui/words.js";

const KINDS = /** @type {const} */ (["undo", "draw"]);
const WORDS = {
  undo: {
    mine: "You asked to take back your turn.",
    theirs: "asks to take back a turn.",
    yes: "Allow it",
    name: "the undo",
  },
  draw: { mine: "You offered a draw.", theirs: "offers a draw.", yes: "Agree", name: "the draw" },
};

/** The offers that stand, each with its answers. @param {Hub} hub @param {State} state */
export function drawOffers(hub, state) {
  const { table, players, rated } = state;
  return KINDS.flatMap((what) => {
    const [seat, words] = [state[what], WORDS[what]];
    if (seat === null) return [];
    const decline = () => hub.call("decline", { table, what });
    const cost = what === "undo" && rated && " The game will then not be rated.";
    const undecided = state.to_agree?.[what] ?? [];
    const mustAnswer = mySeats(state).some((mine) => undecided.includes(mine));
    if (mySeats(state).includes(seat) || (undecided.length > 0 && !mustAnswer)) {
      const names = listed(undecided.map((other) => seatName(players, other)));
      const waiting = players.length > 2 && names && ` Still to agree: ${names}.`;
      const said = mySeats(state).includes(seat) ? words.mine : `You agreed to ${words.name}.`;
      return html`<p>${said}${cost}${waiting}</p>${button("Never mind", decline)}`;
    }
    return html`
      <p>${playerName(players[seat])} ${words.theirs}${cost}</p>
      ${button(words.yes, () => hub.call(what, { table, accept: true }), { class: "primary" })}
      ${button("Refuse", decline)}`;
  });
}

/** @param {Hub} hub @param {State} state */
export async function askToUndo(hub, { table, rated }) {
  if (rated && !(await ask("A game with an undo in it isn’t rated.", "Undo"))) return;
  await hub.call("undo", { table, accept: false });
}

/** @param {Hub} hub @param {number} table */
export async function offerDraw(hub, table) {
  if (await ask("If the other side agrees, the game ends as a draw.", "Offer a draw"))
    await hub.call("draw", { table });
}

/**
 * Says so when an offer at any of the player's tables comes to nothing.
 * @param {Hub} hub
 */
export function announceAnswers(hub) {
  /** @type {Set<string>} a state also comes when someone arrives or leaves, and that is no news */
  const standing = new Set();
  hub.on("state", (state) => {
    const { table, seat, declined, players } = state;
    if (seat === null) return;
    if (
      declined &&
      standing.has(`${table} ${declined.what}`) &&
      !mySeats(state).includes(declined.seat)
    ) {
      const [who, what] = [playerName(players[declined.seat]), WORDS[declined.what].name];
      const said = {
        refused: `${who} refused ${what}.`,
        withdrawn: `${who} no longer asks for ${what}.`,
        played_on: `${who} played on, which refuses ${what}.`,
      };
      announce(said[declined.how]);
    }
    for (const what of KINDS) {
      if (state[what] === null) standing.delete(`${table} ${what}`);
      else standing.add(`${table} ${what}`);
    }
  });
}
