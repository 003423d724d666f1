// What a person can do at a table besides moving.

import {
  goToTable,
  LOBBY,
  linkedTable,
  linkedToken,
  reviewLink,
  tournamentLink,
} from "../routes.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { download } from "../ui/download.js";
import { html } from "../ui/html.js";
import { declineButton, invitationAt, phrase } from "../ui/inbox.js";
import { button } from "../ui/widgets.js";
import { listed } from "../ui/words.js";
import { askToUndo, drawOffers, offerDraw } from "./offers.js";
import { openPlaytest } from "./playtest.js";
import { openRules } from "./rules.js";
import { sharing } from "./share.js";

const PRIMARY = { class: "primary" };
const BACK = html`<a class="button" href=${LOBBY}>Back to the lobby</a>`;

/** @type {Map<number, State>} by finished table, the rematch that waits for the others to join */
const rematches = new Map();

/**
 * The next thing to do, when it isn't to move.
 * @param {Hub} hub
 * @param {State} state
 * @param {() => void} redraw
 */
export function nextSteps(hub, state, redraw) {
  const { table, status, tournament, seat } = state;
  if (status === "playing") return seat !== null && drawOffers(hub, state);
  const review = status === "over" && html`<a class="button" href=${reviewLink(table)}>Review</a>`;
  if (tournament !== null) {
    return [
      html`<a class="button primary" href=${tournamentLink(tournament)}>To the standings</a>`,
      review,
    ];
  }
  if (status === "aborted") return BACK;
  if (status === "over")
    return seat === null ? [review, BACK] : [playAgain(hub, state, redraw), review];
  if (seat !== null) {
    return button("Leave the table", async () => {
      await hub.call("leave", { table });
      location.hash = LOBBY;
    });
  }
  // Whoever was invited by name needs no token, and this one may be for somebody else.
  const token = invitationAt(table) ? undefined : linkedToken();
  const join = button("Join", () => hub.call("join", { table, token }), PRIMARY);
  return invitation(hub, table, join) ?? (!!(state.can_join || token) && join);
}

/**
 * Whoever asks for a rematch stays at the old table, with its chat, until the new game starts.
 * @param {Visit} visit
 * @param {number} table
 * @param {() => void} redraw
 */
export function followRematch({ hub, signal }, table, redraw) {
  /** @param {State} state */
  function check(state) {
    if (state.table !== rematches.get(table)?.table || state.status === "open") return;
    rematches.delete(table);
    if (state.status === "playing") goToTable(state);
    else redraw();
  }
  /** It may have started or closed while the page was cut off. */
  async function catchUp() {
    const rematch = rematches.get(table);
    if (rematch) check(await hub.call("state", { table: rematch.table }).catch(() => rematch));
  }
  hub.on("state", check, signal);
  hub.on("connected", catchUp, signal);
  signal.addEventListener("abort", () => rematches.delete(table));
}

/**
 * The one or two tools that matter now. The others are in a menu, unless there is room for all.
 * @param {Hub} hub
 * @param {State} state
 * @param {() => unknown} hint
 */
export function tools(hub, state, hint) {
  const { table, game, options, status, tournament, seat, to_move, players } = state;
  const isPlaying = seat !== null && status === "playing";
  const people = players.filter((player) => player?.kind !== "computer");
  const share = () => openDialog("Share this table", sharing(hub, state));
  const save = (/** @type {string | undefined} */ format) =>
    button(format ? `Save .${format}` : "Save record", () => saveRecord(hub, table, game, format));

  const pressing = [
    // Nobody wins a game that is still waiting for its players to be here.
    state.can_claim &&
      button(state.expected ? "Stop waiting" : "Claim the win", () => hub.call("claim", { table })),
    ...(isPlaying && !state.no_help
      ? [
          button("Hint", () => askForHint(hub, state, hint), { disabled: seat !== to_move }),
          button("Undo", () => askToUndo(hub, state)),
        ]
      : []),
    tournament !== null &&
      status === "playing" &&
      html`<a class="button" href=${tournamentLink(tournament)}>Standings</a>`,
    button("Rules", () => openRules(hub, game, options)),
  ].filter(Boolean);
  const others = [
    ...pressing.splice(2),
    isPlaying && people.length > 1 && button("Offer a draw", () => offerDraw(hub, table)),
    isPlaying && state.has_every_seat && button("Playtest…", () => openPlaytest(hub, state)),
    isPlaying && button("Resign", () => resign(hub, table)),
    (status !== "open" || seat === null) && button("Share", share),
    ...(status === "over" ? [undefined, ...hub.game(game).formats].map(save) : []),
  ].filter(Boolean);

  function openMenu() {
    const menu = openDialog(
      "At this table",
      html`<div class="stack" @click=${() => menu.close()}>${others}</div>`,
    );
  }
  return html`
    ${pressing}
    <span class="when-roomy">${others}</span>
    ${others.length > 0 && button("More…", openMenu, { class: "when-cramped" })}`;
}

/** @param {Hub} hub @param {number} table @param {string} game @param {string} [format] */
export async function saveRecord(hub, table, game, format) {
  const record = await hub.call("record", { table, format });
  download(`${game}-${table}.${format ?? "txt"}`, record, "text/plain");
}

/** @param {Hub} hub @param {State} state of a finished game @param {() => void} redraw */
function playAgain(hub, state, redraw) {
  const { table, game, options, clock, seat, next_level: harder } = state;
  const asked = rematches.get(table);
  if (asked) {
    const names = asked.reserved.filter((name) => name !== null);
    return [
      html`<p>Waiting for ${listed(names)} to join the rematch.</p>`,
      button("Never mind", () => hub.call("leave", { table: asked.table })),
    ];
  }

  async function rematch() {
    const next = await hub.call("rematch", { table });
    if (next.status !== "open" || linkedTable() !== table) return goToTable(next);
    rematches.set(table, next);
    redraw();
  }
  if (!harder) {
    const again = button("Rematch", rematch, PRIMARY);
    return invitation(hub, table, again) ?? again;
  }
  const stepUp = async () =>
    goToTable(await hub.call("create", { game, options, clock, seat, fill: harder }));
  return [button(`Try ${harder}`, stepUp, PRIMARY), button("Rematch", rematch)];
}

/** @param {Hub} hub @param {number} table @param {Child} accept */
function invitation(hub, table, accept) {
  const item = invitationAt(table);
  return item && [html`<p>${phrase(hub, item)}</p>`, accept, declineButton(hub, item)];
}

/** @param {Hub} hub @param {State} state @param {() => unknown} hint */
async function askForHint(hub, { table }, hint) {
  const { rated, hinted, seat } = await hub.call("state", { table });
  const costsNothing = !rated || (seat !== null && hinted?.includes(seat));
  const warning = "After a hint you can lose rating by this game, but not gain any.";
  if (costsNothing || (await ask(warning, "Show a hint"))) await hint();
}

/** @param {Hub} hub @param {number} table */
async function resign(hub, table) {
  if (await ask("If you resign, you lose this game.", "Resign"))
    await hub.call("resign", { table, hand_over: true });
}
