// A game's lessons and puzzles, and which of them are solved.

import { exerciseLink } from "../routes.js";
import { html } from "../ui/html.js";
import { setTitle } from "../ui/title.js";
import { aside, card } from "../ui/widgets.js";

/** @param {Visit} visit @param {string} game */
export async function courseView({ hub }, game) {
  const { lessons, puzzles } = await hub.call("course", { game });
  const heading = `Learn ${hub.game(game).title}`;
  setTitle(`${heading} · kaboard`);

  /** @param {Exercise["kind"]} kind @param {CourseEntry} task @param {string} text */
  const link = (kind, { number, solved }, text, name = text) =>
    html`<a class=${solved ? "button solved" : "button"} href=${exerciseLink({ game, kind, number })}
      aria-label=${solved ? `${name}, solved` : name}>${solved && "✓ "}${text}</a>`;

  /** @param {Exercise["kind"]} kind @param {CourseEntry[]} tasks @param {string} text */
  function nextOf(kind, tasks, text) {
    const number = tasks.find((task) => !task.solved)?.number;
    if (number === undefined) return null;
    return html`<a class="button primary" href=${exerciseLink({ game, kind, number })}>${text}</a>`;
  }

  /** @param {string} title */
  function grade(title) {
    const tasks = puzzles.filter((task) => task.title === title);
    const links = tasks.map((it) => link("puzzle", it, String(it.number), `Puzzle ${it.number}`));
    return html`<details>
      <summary>${title}: ${tally(tasks)}</summary>
      <div class="puzzles">${links}</div>
    </details>`;
  }

  const lessonsCard = card(
    "Lessons",
    aside(`One turn each, and no need to read the rules first. ${tally(lessons)}.`),
    nextOf("lesson", lessons, lessons.some((task) => task.solved) ? "Next lesson" : "Start"),
    html`<div class="lessons">${lessons.map((task) => link("lesson", task, task.title))}</div>`,
  );
  const grades = [...new Set(puzzles.map((task) => task.title))].map(grade);
  return html`<div class="course">
    <h1>${heading}</h1>
    ${lessons.length > 0 && lessonsCard}
    ${puzzles.length > 0 && card("Puzzles", nextOf("puzzle", puzzles, "Next puzzle"), grades)}
    ${lessons.length + puzzles.length === 0 && aside("This game has no lessons or puzzles.")}
  </div>`;
}

/** @param {CourseEntry[]} tasks */
function tally(tasks) {
  return `${tasks.filter((task) => task.solved).length} of ${tasks.length} solved`;
}
