// The standings, the podium, and the sums behind a player's tie-breaks.

import { aside, button } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { entrantName, score } from "./words.js";

const UNPLAYED = { played: "", forfeit: ", by forfeit", bye: "bye", missed: "not paired" };

/**
 * @param {Standing[]} standings
 * @param {{me?: string, explain?: (name: string) => unknown}} [reader]
 */
export function standingsTable(standings, { me, explain } = {}) {
  if (standings.length === 0) return aside("Nobody has entered yet.");
  const headings = ["Place", "Player", "Points", explain && "Tie-breaks"];
  const rows = standings.map((standing) => {
    const { name, rank, points, tie_breaks, status } = standing;
    const values = tie_breaks.map(({ value }) => score(value)).join(" · ");
    const label = `Tie-breaks of ${name}: ${values}`;
    const cells = [
      `${rank}`,
      [entrantName(standing), status !== "in" && h("small", {}, ` ${status}`)],
      score(points),
      explain && button(values, () => explain(name), { class: "quiet", "aria-label": label }),
    ];
    return h(
      "tr",
      { "aria-current": name === me && "true" },
      cells.map((cell) => cell && h("td", {}, cell)),
    );
  });
  const head = headings.map((text) => text && h("th", {}, text));
  return h(
    "table",
    { class: "standings" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/** @param {Standing[]} standings */
export function podium(standings) {
  const steps = [1, 2, 3].map((place) => {
    const there = standings.filter(({ rank, points }) => rank === place && points > 0);
    const names = there.map((standing) => h("b", {}, entrantName(standing)));
    const points = there[0]?.points ?? 0;
    const total = `${score(points)} ${points > 1 ? "points" : "point"}`;
    const step = h("span", {}, `${place}`, h("small", {}, total));
    return there.length > 0 && h("li", { "data-place": place }, names, step);
  });
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}

/** @param {Hub} hub @param {number} tournament @param {string} name */
export async function explainTieBreaks(hub, tournament, name) {
  const { sums, unplayed } = await hub.call("tie_breaks", { tournament, name });
  const parts = sums.map(({ name, value, meaning, terms }) => {
    const lines = terms.map(({ round, opponent, how, value }) =>
      h("li", {}, `Round ${round}: ${opponent ?? ""}${UNPLAYED[how]}`, h("b", {}, score(value))),
    );
    const title = h("h3", {}, `${capitalised(name)}: ${score(value)}`);
    return h("section", {}, title, aside(meaning), h("ul", { class: "sum" }, lines));
  });
  const order = h(
    "p",
    {},
    "Between players on the same points, the first of these to differ decides.",
  );
  openDialog(`Tie-breaks of ${name}`, order, parts, unplayed && aside(unplayed));
}
