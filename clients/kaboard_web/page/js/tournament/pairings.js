// Who plays whom, and how it went.

import { tableLink } from "../routes.js";
import { h } from "../ui/dom.js";
import { outcome, score } from "./words.js";

const MOST_ROLLING_GAMES = 40;

/** The games that matter now, with the top boards first. @param {Tournament} tournament */
export function currentPairings({ format, round, pairings, standings }) {
  if (format !== "rolling") return pairings.filter((pairing) => pairing.round === round);
  const ranks = new Map(standings.map(({ name, rank }) => [name, rank]));
  /** @param {Pairing} pairing */
  const best = ({ players }) => Math.min(...players.map((name) => ranks.get(name) ?? 0));
  const live = pairings.filter(({ points }) => !points).sort((a, b) => best(a) - best(b));
  const done = pairings.filter(({ points }) => points).reverse();
  return [...live, ...done.slice(0, Math.max(0, MOST_ROLLING_GAMES - live.length))];
}

/**
 * @param {Pairing[]} pairings
 * @param {(pairing: Pairing) => Child} [actions]
 */
export function pairingList(pairings, actions = () => null) {
  const rows = pairings.map((pairing) => {
    const { table, players, points } = pairing;
    const [first, second] = players.map((name) => h("bdi", {}, name));
    const result = second ? outcome(pairing) : `bye, ${score(points?.[0] ?? 0)}`;
    return h(
      "li",
      {},
      h("span", { class: "number" }, `${table ?? "–"}`),
      h(
        "span",
        { class: "what" },
        h("b", {}, first, second && [" – ", second]),
        h("small", {}, result),
      ),
      table !== null && actions(pairing),
    );
  });
  return h("ul", { class: "tables" }, rows);
}

/** @param {Pairing} pairing */
export function watchLink({ table, points }) {
  const verb = points ? "Replay" : "Watch";
  const label = `${verb}: table ${table}`;
  return h("a", { class: "button", href: tableLink(table ?? 0), "aria-label": label }, verb);
}
