// One tournament, for a player, an onlooker, its organiser or the host.

import { aside, button, card, row, select } from "../ui/controls.js";
import { drawer, fill, h } from "../ui/dom.js";
import { downloadSheet } from "../ui/download.js";
import { setTitle } from "../ui/title.js";
import { onRefusal } from "../ui/toasts.js";
import { settings } from "../ui/words.js";
import { watchTournament } from "./follow.js";
import { correctButton, organiserCard } from "./organiser.js";
import { currentPairings, pairingList, watchLink } from "./pairings.js";
import { situation } from "./situation.js";
import { explainTieBreaks, podium, standingsTable } from "./standings.js";
import { FORMATS, progress, timing } from "./words.js";

/** @param {Visit} visit @param {number} number @param {{asHost?: boolean}} [how] */
export function tournamentView(visit, number, { asHost = false } = {}) {
  const { hub } = visit;
  const [head, own, controls, ranks, games] = [1, 2, 3, 4, 5].map(() =>
    h("div", { class: "stack" }),
  );
  const rounds = select([]);
  rounds.setAttribute("aria-label", "Round");
  const save = () => downloadSheet(hub, "standings_csv", number);
  const element = h(
    "div",
    { class: "lobby tournament" },
    h("div", { class: "card summary" }, head, own),
    controls,
    card("Standings", ranks, row(button("Save as a spreadsheet", save, { class: "quiet" }))),
    card("Games", rounds, games),
  );
  /** @type {Tournament} */
  let latest;
  const organises = () => asHost || latest.organiser === hub.me?.name;

  const drawOwn = drawer(own, () => !asHost && situation(hub, latest));
  const entrants = () => latest.standings.map(({ name }) => name);
  const drawControls = drawer(controls, () => organises() && organiserCard(hub, latest, entrants));
  const drawRanks = drawer(ranks, (/** @type {Standing[]} */ standings) =>
    standingsTable(standings, {
      me: hub.me?.name,
      explain: (name) => explainTieBreaks(hub, number, name),
    }),
  );
  const drawGames = drawer(games, (/** @type {Pairing[]} */ pairings) =>
    pairings.length ? pairingList(pairings, actions) : aside("None yet."),
  );
  /** @param {Pairing} pairing */
  const actions = (pairing) => [
    organises() && pairing.points && correctButton(hub, number, pairing),
    !asHost && watchLink(pairing),
  ];

  function showGames() {
    const chosen = Number(rounds.value);
    drawGames(
      chosen ? latest.pairings.filter(({ round }) => round === chosen) : currentPairings(latest),
    );
  }
  rounds.addEventListener("change", showGames);

  /** @param {Tournament} tournament */
  function show(tournament) {
    latest = tournament;
    const { status, paused, round, standings } = tournament;
    setTitle(`${tournament.title} · kaboard`);
    fill(head, heading(hub, tournament));
    const mine = standings.find(({ name }) => name === hub.me?.name);
    const live = currentPairings(tournament).filter(({ points }) => !points);
    drawOwn([status, paused, round, mine, live, tournament.seconds_left === 0]);
    drawControls([status, paused]);
    drawRanks(standings);
    for (let next = rounds.length; next <= round; next++) {
      rounds.append(h("option", { value: next }, next ? `Round ${next}` : "Latest"));
    }
    rounds.hidden = round < 2;
    showGames();
  }

  /** @param {string} reason @param {string} code */
  const refused = (reason, code) =>
    code !== "offline" && fill(element, h("div", { class: "card summary" }, h("h1", {}, reason)));
  watchTournament(visit, number, show, (load) => onRefusal(load, refused));
  return element;
}

/** @param {Hub} hub @param {Tournament} tournament */
function heading(hub, tournament) {
  const { title, format, games_per_match, status, ended_because, organiser } = tournament;
  const game = hub.game(tournament.game);
  const terms = [
    game.title,
    FORMATS[format],
    ...settings(tournament, game),
    games_per_match === 2 && "two games a match",
    organiser && `run by ${organiser}`,
  ];
  const time = timing(tournament);
  return [
    h("div", {}, h("h1", {}, h("bdi", {}, title)), aside(terms.filter(Boolean).join(" · "))),
    h("p", { class: "progress" }, progress(tournament), time && [" · ", time]),
    ended_because && h("p", {}, `It ended early: ${ended_because}.`),
    status === "over" && podium(tournament.standings),
  ];
}
