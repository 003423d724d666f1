// Picks the coach's view that the address asks for.

import { LOBBY } from "../routes.js";
import { fill, h } from "../ui/dom.js";
import { onRefusal } from "../ui/toasts.js";
import { courseView } from "./course.js";
import { exerciseView } from "./exercise.js";
import { reviewView } from "./review.js";

/**
 * Returns null if the address is not one of the coach's.
 * @param {Visit} visit
 */
export function coachView(visit) {
  const table = /^#review\/(\d{1,15})$/.exec(location.hash)?.[1];
  if (table) return once(() => reviewView(visit, Number(table)));
  const match = /^#learn\/(\w+)(?:\/(lesson|puzzle)\/(\d{1,6}))?$/.exec(location.hash);
  if (!match) return null;
  const [, game, kind, number] = match;
  if (kind !== "lesson" && kind !== "puzzle") return once(() => courseView(visit, game));
  return once(() => exerciseView(visit, { game, kind, number: Number(number) }));
}

/** @param {() => Promise<HTMLElement>} load */
function once(load) {
  const holder = h("div", {}, h("p", { class: "loading" }, "Loading…"));
  /** @param {string} reason */
  function refused(reason) {
    const lobby = h("a", { class: "button primary", href: LOBBY }, "Back to the lobby");
    const explanation = [h("h1", {}, "Can’t show this"), h("p", {}, reason)];
    fill(holder, h("div", { class: "card narrow" }, explanation, lobby));
  }
  onRefusal(async () => fill(holder, await load()), refused);
  return holder;
}
