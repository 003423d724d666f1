// Picks the coach's view that the address asks for.

import { container, render } from "../ui/html.js";
import { onRefusal } from "../ui/toasts.js";
import { deadEnd, LOADING } from "../ui/widgets.js";
import { courseView } from "./course.js";
import { exerciseView } from "./exercise.js";
import { reviewView } from "./review.js";

/**
 * Returns null if the address is not one of the coach's.
 * @param {Visit} visit
 */
export function coachView(visit) {
  const table = /^#review\/(\d{1,15})$/.exec(location.hash)?.[1];
  if (table) return whenLoaded(() => reviewView(visit, Number(table)));
  const match = /^#learn\/(\w+)(?:\/(lesson|puzzle)\/(\d{1,6}))?$/.exec(location.hash);
  if (!match) return null;
  const [, game, kind, number] = match;
  if (kind !== "lesson" && kind !== "puzzle") return whenLoaded(() => courseView(visit, game));
  return whenLoaded(() => exerciseView(visit, { game, kind, number: Number(number) }));
}

/** @param {() => Promise<Child>} load */
function whenLoaded(load) {
  const holder = container("div");
  render(LOADING, holder);
  onRefusal(
    async () => render(await load(), holder),
    (reason) => render(deadEnd("Can’t show this", reason), holder),
  );
  return holder;
}
