// The tournaments that there are, for the lobby and the host's console.

import { keepFresh } from "../hub/feeds.js";
import { linkedRole } from "../routes.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, render, repeat } from "../ui/html.js";
import { attempt } from "../ui/toasts.js";
import { aside, button, card, form, inputField, row, selectField } from "../ui/widgets.js";
import { date, quantity } from "../ui/words.js";
import { headings, tournamentNews } from "./follow.js";
import { openNewTournament } from "./form.js";
import { FORMATS, progress } from "./words.js";

const PAST_IN_THE_CARD = 5;
/** How many the hub's `past_tournaments` gives at a time. */
const PAGE = 20;

/** @typedef {(tournament: number) => string} LinkTo */

/**
 * @param {Visit} visit
 * @param {LinkTo} linkTo
 * @returns {{current: HTMLElement, all: HTMLElement}} `current` is empty unless one is on
 */
export function tournamentLists(visit, linkTo) {
  const { hub, signal } = visit;
  const isHost = linkedRole() === "console";
  const [current, all] = [container("div", "mine"), container("div")];
  /** @type {Projection["choice"]} */
  let projected = "auto";

  function draw() {
    const newest = [...headings.values()].sort((one, other) => other.tournament - one.tournament);
    const unfinished = newest.filter(({ status }) => status !== "over");
    // A ladder lasts all term and no child can enter it, so it doesn't come before the games.
    const ladders = unfinished.filter(({ format }) => format === "ladder" && !isHost);
    const on = unfinished.filter((heading) => !ladders.includes(heading));
    const past = newest.filter(({ status }) => status === "over").slice(0, PAST_IN_THE_CARD);
    const others = [...ladders, ...past];
    const mayOrganise = isHost || hub.about.anyone_organises;
    const buttons = [
      mayOrganise && button("Organise a tournament", () => openNewTournament(hub, linkTo)),
      (isHost || past.length === PAST_IN_THE_CARD) &&
        button("All past tournaments", () => openPast(hub, linkTo)),
    ];
    render(on.length > 0 && card("On now", list(hub, on, linkTo)), current);
    render(
      (mayOrganise || others.length > 0) &&
        card(
          "Tournaments",
          others.length > 0 && list(hub, others, linkTo),
          row(buttons),
          isHost && projectorMenu(hub, newest, projected),
        ),
      all,
    );
  }

  /** @param {Projection} projection */
  function showChoice({ choice }) {
    projected = choice;
    draw();
  }

  if (isHost) {
    keepFresh(visit, async () => showChoice(await hub.call("follow_projector")));
    hub.on("projector", showChoice, signal);
  }
  draw();
  tournamentNews.on("changed", draw, signal);
  return { current, all };
}

/** @param {Hub} hub @param {TournamentHeading[]} tournaments @param {Projection["choice"]} chosen */
function projectorMenu(hub, tournaments, chosen) {
  const choices = new Map([
    ["auto", "The main tournament, if one is on"],
    ["games", "Live games only"],
  ]);
  if (typeof chosen === "number") choices.set(`${chosen}`, `Tournament ${chosen}`);
  for (const { tournament, title } of tournaments)
    choices.set(`${tournament}`, `${tournament}: ${title}`);
  return selectField({
    name: "projector",
    label: "The projector shows",
    choices: [...choices],
    value: `${chosen}`,
    onChange: (choice) =>
      attempt(() => hub.call("set_projector", { choice: Number(choice) || choice })),
  });
}

/** @param {Hub} hub @param {LinkTo} linkTo */
function openPast(hub, linkTo) {
  const results = container("div", "stack");
  /** @param {string} search @param {TournamentListing[]} shown */
  async function load(search, shown) {
    const older = await hub.call("past_tournaments", { search, before: shown.at(-1)?.tournament });
    const found = [...shown, ...older];
    const more = older.length === PAGE && button("Show older ones", () => load(search, found));
    render([found.length ? list(hub, found, linkTo) : aside("None was found."), more], results);
  }
  const field = inputField({ name: "search", type: "search", label: "Find by title or game" });
  openDialog(
    "Past tournaments",
    form(({ search }) => load(search, []), field),
    results,
  );
  return load("", []);
}

/** @param {Hub} hub @param {(TournamentListing | TournamentHeading)[]} shown @param {LinkTo} linkTo */
function list(hub, shown, linkTo) {
  /** @param {TournamentListing | TournamentHeading} listing */
  function line(listing) {
    const { tournament, title, game, format, opened_at } = listing;
    const isOn = "status" in listing && listing.status !== "over";
    const state = isOn
      ? [progress(listing), quantity(listing.entrants, "player")]
      : [date(opened_at)];
    const facts = [hub.game(game).title, FORMATS[format], ...state];
    const verb = isOn ? "Open" : "Results";
    return html`<li>
      <span class="number">${tournament}</span>
      <span class="what"><b><bdi>${title}</bdi></b> <small>${facts.join(" · ")}</small></span>
      <a class=${isOn ? "button primary" : "button"} href=${linkTo(tournament)}
        aria-label="${verb}: ${title}">${verb}</a>
    </li>`;
  }
  return html`<ul class="tables">${repeat(shown, ({ tournament }) => tournament, line)}</ul>`;
}
