// A game's lessons and puzzles, and which of them are solved.

import { aside, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { setTitle } from "../ui/title.js";
import { exerciseLink } from "./routes.js";

/** @param {Visit} visit @param {string} game */
export async function courseView({ hub }, game) {
  const { lessons, puzzles } = await hub.call("course", { game });
  const heading = `Learn ${hub.game(game).title}`;
  setTitle(`${heading} · kaboard`);

  /** @param {"lesson" | "puzzle"} kind @param {Task} task @param {string} text */
  const link = (kind, { number, solved }, text, name = text) =>
    h(
      "a",
      {
        class: solved ? "button solved" : "button",
        href: exerciseLink({ game, kind, number }),
        "aria-label": solved ? `${name}, solved` : name,
      },
      solved ? `✓ ${text}` : text,
    );

  /** @param {"lesson" | "puzzle"} kind @param {Task[]} tasks @param {string} text */
  function nextOf(kind, tasks, text) {
    const open = tasks.find((task) => !task.solved);
    const href = open ? exerciseLink({ game, kind, number: open.number }) : "";
    return open && h("a", { class: "button primary", href }, text);
  }

  /** @param {string} title */
  function grade(title) {
    const tasks = puzzles.filter((task) => task.title === title);
    const links = tasks.map((it) => link("puzzle", it, String(it.number), `Puzzle ${it.number}`));
    const summary = h("summary", {}, `${title}: ${tally(tasks)}`);
    return h("details", {}, summary, h("div", { class: "puzzles" }, links));
  }

  const begun = lessons.some((task) => task.solved);
  return h(
    "div",
    { class: "course" },
    h("h1", {}, heading),
    lessons.length > 0 &&
      card(
        "Lessons",
        aside(`One turn each, and no need to read the rules first. ${tally(lessons)}.`),
        nextOf("lesson", lessons, begun ? "Next lesson" : "Start"),
        h(
          "div",
          { class: "lessons" },
          lessons.map((task) => link("lesson", task, task.title)),
        ),
      ),
    puzzles.length > 0 &&
      card(
        "Puzzles",
        nextOf("puzzle", puzzles, "Next puzzle"),
        [...new Set(puzzles.map((task) => task.title))].map(grade),
      ),
    lessons.length + puzzles.length === 0 && aside("This game has no lessons or puzzles."),
  );
}

/** @param {Task[]} tasks */
function tally(tasks) {
  return `${tasks.filter((task) => task.solved).length} of ${tasks.length} solved`;
}
