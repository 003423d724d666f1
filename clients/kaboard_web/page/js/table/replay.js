// Steps through a finished game.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";

/**
 * @param {Hub} hub
 * @param {State} state of a finished game
 * @param {(scene: Scene, isNextMove: boolean) => void} show
 * @param {import("./move-list.js").MoveList} [list] follows the steps, and leads to any of them
 */
export function replayControls(hub, { table, ply: plies }, show, list) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: plies,
    value: plies,
    "aria-label": "Move",
  });
  const counter = h("span", { class: "counter" }, `${plies} / ${plies}`);
  /** @type {Moment | null} */
  let moment = null;
  /** @type {((from: Moment) => number | null)[]} */
  let wishes = [];
  let travelling = false;

  /**
   * Steps are taken one by one, since each starts where the one before ended.
   * @param {(from: Moment) => number | null} destination
   */
  async function go(destination) {
    wishes.push(destination);
    if (travelling) return;
    travelling = true;
    await attempt(async () => {
      for (let wish = wishes.shift(); wish; wish = wishes.shift()) await step(wish);
    });
    wishes = [];
    travelling = false;
  }

  /** @param {(from: Moment) => number | null} destination */
  async function step(destination) {
    const from = moment ?? (await hub.call("scene", { table }));
    const ply = destination(from);
    if (ply === null) return;
    moment = await hub.call("scene", { table, ply });
    show(moment.scene, moment.ply === from.next);
    counter.textContent = `${moment.ply} / ${plies}`;
    list?.mark(moment.ply);
    if (wishes.length === 0) slider.value = String(moment.ply);
  }

  list?.link((ply) => go(() => ply));
  slider.addEventListener("input", () => {
    const ply = slider.valueAsNumber;
    wishes = [];
    // Dice and deals count as moves, so the next place to stop may be several away.
    go((from) => (ply === from.ply + 1 ? from.next : ply === from.ply - 1 ? from.previous : ply));
  });

  // A step isn't awaited, so that quick taps queue up and none is ignored.
  return stepButtons((destination) => void go(destination), slider, counter);
}

/**
 * @param {(destination: (from: Moment) => number | null) => unknown} go
 * @param {...Child} middle
 */
export function stepButtons(go, ...middle) {
  /** @param {string} sign @param {string} label @param {(from: Moment) => number | null} to */
  const arrow = (sign, label, to) => button(sign, () => go(to), { "aria-label": label });
  return h(
    "div",
    { class: "replay", role: "group", "aria-label": "Step through the game" },
    arrow("«", "First move", () => 0),
    arrow("‹", "Previous move", (from) => from.previous),
    h("div", {}, middle),
    arrow("›", "Next move", (from) => from.next),
    arrow("»", "Last move", (from) => from.plies),
  );
}
