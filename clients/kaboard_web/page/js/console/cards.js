// Cards to print and cut up. They last only while they are on show, since they hold passwords.

import { isLoopback } from "../hub/address.js";
import { cardLink } from "../routes.js";
import { openDialog } from "../ui/dialogs.js";
import { container, html, render } from "../ui/html.js";
import { aside, button, qrCode } from "../ui/widgets.js";
import { quantity } from "../ui/words.js";

/** @param {Cards} made */
export function showCards(made) {
  const cards = made.cards.map((card) => memberCard(card, made));
  // A dialog prints only its first page, so the printer gets a copy that lies in the page itself.
  const paper = container("div", "member-cards paper");
  render(cards, paper);
  document.body.append(paper);
  const dialog = openDialog(
    quantity(cards.length, "card"),
    aside("Print them now: the passwords are not kept. You can make new cards at any time."),
    isLoopback(new URL(made.address_url).hostname) &&
      html`<p class="problem">No phone can scan these, since kaboard was started without --lan. The passwords work.</p>`,
    button("Print", () => print(), { class: "primary" }),
    html`<div class="member-cards">${cards}</div>`,
  );
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => paper.remove());
}

/** @param {MemberCard} card @param {Cards} made */
function memberCard({ name, group, password }, { url, address_url }) {
  return html`<section>
    ${qrCode(new URL(cardLink(name), url))}
    <dl>
      <dt>Name <span class="group">${group}</span></dt><dd><b>${name}</b></dd>
      <dt>Password</dt><dd><code>${password}</code></dd>
      <dt>Scan the code, or go to</dt><dd>${url}</dd>
      ${url !== address_url && html`<dt>If that fails, try</dt><dd>${address_url}</dd>`}
    </dl>
  </section>`;
}
