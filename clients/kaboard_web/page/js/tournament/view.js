// One tournament, for a player, an onlooker, its organiser or the host.

import { downloadSheet } from "../ui/download.js";
import { container, html, render } from "../ui/html.js";
import { setTitle } from "../ui/title.js";
import { attempt } from "../ui/toasts.js";
import { aside, button, card, row, selectField } from "../ui/widgets.js";
import { date, settings } from "../ui/words.js";
import { watchTournament } from "./follow.js";
import { ladderColumns, openRatingHistory } from "./ladder.js";
import { correctButton, organiserCard } from "./organiser.js";
import { pairingList, topFirst, watchLink } from "./pairings.js";
import { situation } from "./situation.js";
import { allTieBreaks, POINTS, podium, standingsTable } from "./standings.js";
import { FORMATS, hasRounds, progressAndTime } from "./words.js";

/** @typedef {import("./follow.js").Watched} Watched */

/** @param {Visit} visit @param {number} number @param {{asHost?: boolean}} [how] */
export function tournamentView(visit, number, { asHost = false } = {}) {
  const { hub } = visit;
  const element = container("div", "lobby tournament");
  /** @type {Watched} */
  let state;
  /** The round that the reader has chosen, or 0 for the latest. Its games come on request. */
  let round = 0;
  /** @type {Pairing[]} */
  let ofRound = [];

  function draw() {
    const organises = asHost || state.organiser === hub.me?.name;
    const isLadder = state.format === "ladder";
    const columns = isLadder
      ? ladderColumns(state.standings, (name) => openRatingHistory(hub, number, name))
      : [POINTS, allTieBreaks(hub, number)];
    const save = () => downloadSheet(hub, "standings_csv", number);
    const games = round ? ofRound : topFirst(state);
    /** @param {Pairing} pairing */
    const actions = (pairing) => [
      organises && !isLadder && pairing.points && correctButton(hub, number, pairing),
      !asHost && watchLink(pairing),
    ];
    setTitle(`${state.title} · kaboard`);
    render(
      html`
        <div class="card summary">
          <div class="stack">${heading(hub, state)}</div>
          ${!asHost && html`<div class="stack">${situation(hub, state)}</div>`}
        </div>
        ${organises && html`<div class="stack">${organiserCard(hub, state, asHost)}</div>`}
        ${card(
          "Standings",
          standingsTable(state.standings, columns, hub.me?.name),
          row(button("Save as a spreadsheet", save, { class: "quiet" })),
        )}
        ${card(
          "Games",
          state.round > 1 && !isLadder && roundMenu(),
          games.length ? pairingList(games, state.paused, actions) : aside("None yet."),
        )}`,
      element,
    );
  }

  function roundMenu() {
    const word = hasRounds(state) ? "Round" : "Pairing";
    /** @type {[string, string][]} */
    const choices = Array.from({ length: state.round + 1 }, (_, each) => [
      `${each}`,
      each ? `${word} ${each}` : "Latest",
    ]);
    /** @param {string} chosen */
    function onChange(chosen) {
      round = Number(chosen);
      loadRound();
    }
    return selectField({ name: "round", label: "Round", choices, value: `${round}`, onChange });
  }

  function loadRound() {
    return attempt(async () => {
      if (round) ofRound = await hub.call("pairings", { tournament: number, round });
      draw();
    }, ["offline", "not_found"]);
  }

  /** @param {Watched} tournament */
  function show(tournament) {
    state = tournament;
    if (round) loadRound();
    else draw();
  }

  /** @param {string} reason */
  function gone(reason) {
    setTitle("kaboard");
    render(html`<div class="card summary"><h1>${reason}</h1></div>`, element);
  }

  watchTournament(visit, number, show, gone);
  return element;
}

/** @param {Hub} hub @param {Watched} tournament */
function heading(hub, tournament) {
  const { title, format, games_per_match, status, ended_because, organiser } = tournament;
  const game = hub.game(tournament.game);
  const terms = [
    date(tournament.opened_at),
    game.title,
    FORMATS[format],
    ...settings(tournament, game),
    games_per_match === 2 && "two games a match",
    organiser && `run by ${organiser}`,
  ];
  return html`
    <div><h1><bdi>${title}</bdi></h1>${aside(terms.filter(Boolean).join(" · "))}</div>
    <p class="progress">${progressAndTime(tournament)}</p>
    ${ended_because && html`<p>It ended early: ${ended_because}.</p>`}
    ${status === "over" && podium(tournament.standings)}`;
}
