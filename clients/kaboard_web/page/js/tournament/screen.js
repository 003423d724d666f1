// A tournament on the projector: the pairings and the standings, and at the end a podium.

import { fill, h } from "../ui/dom.js";
import { headings, tournamentNews, watchTournament } from "./follow.js";
import { currentPairings, pairingList } from "./pairings.js";
import { podium, standingsTable } from "./standings.js";
import { progress, timing } from "./words.js";

const ROWS = 16;
const PAGE_MS = 8_000;
const PODIUM_SECONDS = 15 * 60;

/**
 * Features the tournament with the most players, or one that has just ended.
 * @param {Visit} visit
 * @param {(featured: Tournament | null) => void} changed
 */
export function tournamentPanel({ hub, signal }, changed) {
  const element = h("section", { class: "event" });
  let watching = new AbortController();
  /** @type {number | undefined} */
  let number;
  /** @type {Tournament | null} */
  let latest = null;
  const [head, lists] = [h("header", {}), h("div", { class: "lists" })];

  /** @param {Tournament | null} tournament */
  function show(tournament) {
    latest = tournament;
    fill(element, tournament && [head, lists]);
    if (tournament) {
      const time = timing(tournament);
      const state = h("p", {}, progress(tournament), time && [" · ", time]);
      fill(head, h("h2", {}, h("bdi", {}, tournament.title)), state);
      fill(lists, columns(tournament));
    }
    changed(tournament);
  }

  function choose() {
    const best = featured();
    if (best === number) return;
    number = best;
    watching.abort();
    watching = new AbortController();
    if (number === undefined) show(null);
    else watchTournament({ hub, signal: watching.signal }, number, show);
  }

  const turning = setInterval(() => {
    choose();
    if (latest) fill(lists, columns(latest));
  }, PAGE_MS);
  signal.addEventListener("abort", () => {
    clearInterval(turning);
    watching.abort();
  });
  tournamentNews.on("changed", choose, signal);
  choose();
  return element;
}

/** The games under way, those of the leaders first. @param {Tournament} tournament */
export function topBoards(tournament) {
  const { game } = tournament;
  return currentPairings(tournament).flatMap(({ table, points }) =>
    table === null || points ? [] : [{ table, game }],
  );
}

function featured() {
  const recent = Date.now() / 1000 - PODIUM_SECONDS;
  const shown = [...headings.values()].filter(
    ({ status, round, changed_at }) => status !== "over" || (round > 0 && changed_at > recent),
  );
  /** @param {TournamentHeading} heading */
  const weight = ({ status, entrants }) => (status === "over" ? -1 : entrants);
  return shown.sort((a, b) => weight(b) - weight(a) || b.tournament - a.tournament)[0]?.tournament;
}

/** @param {Tournament} tournament */
function columns(tournament) {
  const { status, standings, ended_because } = tournament;
  if (status === "open") {
    const names = standings.map(({ name }) => h("li", {}, h("bdi", {}, name)));
    return h(
      "div",
      { class: "card" },
      h("h3", {}, `${names.length} entered`),
      h("ul", { class: "people" }, names),
    );
  }
  const beside =
    status === "over"
      ? [podium(standings), ended_because && h("p", {}, `It ended early: ${ended_because}.`)]
      : [h("h3", {}, "Pairings"), pairingList(currentPage(currentPairings(tournament)))];
  return [
    h("div", { class: "card" }, beside),
    h("div", { class: "card" }, standingsTable(currentPage(standings))),
  ];
}

/** More rows than fit take turns. @template Row @param {Row[]} rows */
function currentPage(rows) {
  const page = Math.floor(performance.now() / PAGE_MS) % Math.ceil(rows.length / ROWS);
  return rows.slice(page * ROWS, (page + 1) * ROWS);
}
