// For someone who has every seat: choosing a roll or deal, and looking through any seat's eyes.

import { openDialog } from "../ui/dialogs.js";
import { container, html, render } from "../ui/html.js";
import { aside, button, form, inputField, row, submitButton } from "../ui/widgets.js";
import { Display } from "./display.js";

/** @param {Hub} hub @param {State} state */
export async function openPlaytest(hub, { table, game, players }) {
  const { latest, outcomes } = await hub.call("chance", { table });
  const seen = container("div", "figure-board");
  const closing = new AbortController();

  /** @param {Record<string, string>} values */
  async function choose({ moves }) {
    await hub.call("chance", { table, moves: moves.trim().split(/\s+/) });
    dialog.close();
  }

  /** @param {number} seat */
  async function lookAs(seat) {
    const { scene } = await hub.call("scene", { table, seat });
    const display = new Display(game, closing.signal);
    display.showScene(scene, false);
    render(
      html`<div inert>${display.board.element}${display.board.hands.element}</div>${display.panels}`,
      seen,
    );
  }

  const field = inputField({
    name: "moves",
    label: "Roll or deal",
    help: `Chance played ${latest.join(" ")}`,
    required: true,
    placeholder: latest.at(-1),
    suggestions: outcomes,
  });
  const eyes = players.map((_, seat) => button(`See as player ${seat + 1}`, () => lookAs(seat)));
  const dialog = openDialog(
    "Playtest",
    html`<div class="stack playtest">
      ${
        latest.length > 0
          ? form(choose, field, submitButton("Play this instead"))
          : aside("After a roll or a deal, you can choose another one here.")
      }
      ${hub.game(game).has_secrets && [row(...eyes), seen]}
    </div>`,
  );
  dialog.addEventListener("close", () => closing.abort());
}
