// What a person can do at a table besides moving.

import { reviewLink } from "../coach/routes.js";
import { mayJoin } from "../hub/seating.js";
import { goToTable, LOBBY, tournamentLink } from "../routes.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { invitationAt, phrase } from "../ui/inbox.js";
import { openRules } from "../views/rules.js";
import { askForHint, resign } from "./fairness.js";
import { askToUndo, drawRequest, offerDraw, requestsAt } from "./requests.js";
import { sharing } from "./share.js";

const PRIMARY = { class: "primary" };

/**
 * All that the buttons depend on, so that they are redrawn only when it changes.
 * @param {Hub} hub
 * @param {State} state
 */
export function situation(hub, state) {
  const { table, game, options, status, seat, to_move, players } = state;
  const invitation = invitationAt(table);
  return {
    table,
    game,
    options,
    status,
    tournament: state.tournament,
    seated: seat !== null,
    myTurn: seat !== null && seat === to_move,
    hasRoom: !!invitation || mayJoin(hub, state),
    someoneAway: players.some((player) => player?.kind !== "computer" && !player?.connected),
    betweenPeople: players.filter((player) => player?.kind !== "computer").length > 1,
    rated: state.rated,
    requests: requestsAt(state),
    invitation,
  };
}

/** @typedef {ReturnType<typeof situation>} Situation */

/**
 * The next thing to do, when it isn't to move.
 * @param {Hub} hub
 * @param {Situation} situation
 */
export function mainActions(hub, situation) {
  const { table, status, tournament, seated, hasRoom, requests, invitation } = situation;
  const lobby = h("a", { class: "button", href: LOBBY }, "Back to the lobby");
  if (status === "playing") return seated && requests.map((it) => drawRequest(hub, table, it));
  const review =
    status === "over" && h("a", { class: "button", href: reviewLink(table) }, "Review");
  if (tournament !== null) {
    const href = tournamentLink(tournament);
    return [h("a", { class: "button primary", href }, "To the standings"), review];
  }
  if (status === "aborted") return lobby;
  const invited = invitation && h("p", {}, phrase(hub, invitation));
  const decline =
    invitation &&
    button("Decline", () => hub.call("decline", { table: invitation.table, what: "invitation" }));
  if (status === "over") {
    const rematch = async () => goToTable(await hub.call("rematch", { table }));
    return [invited, seated && button("Rematch", rematch, PRIMARY), decline, review, lobby];
  }
  const join = button("Take a seat", () => hub.call("join", { table }), PRIMARY);
  if (!seated) return hasRoom && [invited, join, decline];
  return button("Leave the table", async () => {
    await hub.call("leave", { table });
    location.hash = LOBBY;
  });
}

/** @param {Hub} hub @param {Situation} situation @param {() => unknown} hint */
export function tools(hub, situation, hint) {
  const { table, game, options, status, tournament, seated, myTurn, someoneAway } = situation;
  const share = () => openDialog("Share this table", sharing(hub, table));
  return [
    seated &&
      status === "playing" && [
        tournament === null && [
          button("Hint", () => askForHint(hub, table, hint), { disabled: !myTurn }),
          button("Undo", () => askToUndo(hub, table, situation.rated)),
        ],
        situation.betweenPeople &&
          button("Draw", () => offerDraw(hub, table), { "aria-label": "Offer a draw" }),
        button("Resign", () => resign(hub, table)),
        someoneAway && button("Claim the win", () => hub.call("claim", { table })),
      ],
    button("Rules", () => openRules(hub, game, options)),
    tournament !== null &&
      status === "playing" &&
      h("a", { class: "button", href: tournamentLink(tournament) }, "Standings"),
    status !== "open" && button("Share", share),
    status === "over" && button("Save record", () => saveRecord(hub, table, game)),
    status === "over" &&
      hub
        .game(game)
        .formats.map((format) =>
          button(`Save .${format}`, () => saveRecord(hub, table, game, format)),
        ),
  ];
}

/** @param {Hub} hub @param {number} table @param {string} game @param {string} [format] */
export async function saveRecord(hub, table, game, format) {
  const record = await hub.call("record", { table, format });
  download(`${game}-${table}.${format ?? "txt"}`, record, "text/plain");
}
