// The tournaments that there are, for the lobby and the host's console.

import { button, card } from "../ui/controls.js";
import { drawer, h } from "../ui/dom.js";
import { headings, tournamentNews } from "./follow.js";
import { openNewTournament } from "./form.js";
import { FORMATS, progress } from "./words.js";

/**
 * @param {Visit} visit
 * @param {(tournament: number) => string} linkTo
 * @returns {{current: HTMLElement, all: HTMLElement}} `current` is empty unless one is on
 */
export function tournamentLists({ hub, signal }, linkTo) {
  const [current, past] = [h("div", { class: "mine" }), h("div", {})];
  /** @param {TournamentHeading[]} shown */
  const list = (shown) =>
    h(
      "ul",
      { class: "tables" },
      shown.map((heading) => entry(hub, heading, linkTo(heading.tournament))),
    );
  const drawCurrent = drawer(
    current,
    (/** @type {TournamentHeading[]} */ on) => on.length > 0 && card("On now", list(on)),
  );
  const drawPast = drawer(past, list);
  function draw() {
    const all = [...headings.values()].sort((one, other) => other.tournament - one.tournament);
    drawCurrent(all.filter(({ status }) => status !== "over"));
    drawPast(all.filter(({ status }) => status === "over"));
  }
  draw();
  tournamentNews.on("changed", draw, signal);
  const organise = button("Organise a tournament", () => openNewTournament(hub, linkTo));
  return { current, all: card("Tournaments", past, organise) };
}

/** @param {Hub} hub @param {TournamentHeading} heading @param {string} href */
function entry(hub, heading, href) {
  const { tournament, title, game, format, entrants, status } = heading;
  const facts = [hub.game(game).title, FORMATS[format], progress(heading), `${entrants} in`];
  const style = status === "over" ? "button" : "button primary";
  const verb = status === "over" ? "Results" : "Open";
  return h(
    "li",
    {},
    h("span", { class: "number" }, String(tournament)),
    h("span", { class: "what" }, h("b", {}, title), " ", h("small", {}, facts.join(" · "))),
    h("a", { class: style, href, "aria-label": `${verb}: ${title}` }, verb),
  );
}
