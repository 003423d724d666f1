// One member or guest: what they have played and learnt, and what the host can do about them.

import { ask, openDialog } from "../ui/dialogs.js";
import { html } from "../ui/html.js";
import { aside, button, form, inputField, row } from "../ui/widgets.js";
import { date, listed, quantity } from "../ui/words.js";
import { showCards } from "./cards.js";

/** @type {Record<string, {state: string, impose: string, lift: HostAction}>} */
export const SANCTIONS = {
  mute: { state: "muted", impose: "Mute", lift: "unmute" },
  ban: { state: "banned", impose: "Ban", lift: "unban" },
  unlist: { state: "off the ratings", impose: "Take off the ratings", lift: "relist" },
};

/** @param {Hub} hub @param {string} typedName @param {import("./actions.js").Act} act */
export async function openPerson(hub, typedName, act) {
  const { member, progress, games } = await hub.call("member", { name: typedName });
  const { name } = member;

  /** @param {HostAction} method @param {object} [params] */
  async function done(method, params = { name }) {
    await act(method, params);
    dialog.close();
    if (method === "mute" || method === "ban") await offerToShutTheDoor(hub, name, act);
  }
  async function banAddress() {
    const question = "Everyone at that address is sent away, and a whole class may share one.";
    if (await ask(question, "Ban it")) await done("ban", { name, address: true });
  }
  async function erase() {
    if (await mayErase([name])) await done("erase");
  }
  async function reset() {
    const secret = member.registered ? "password" : "code";
    if (!(await ask(`The ${secret} of ${name} stops working.`, "Replace it"))) return;
    dialog.close();
    if (member.registered) showCards(await hub.call("cards", { names: [name] }));
    else openDialog(name, html`<p>${await hub.call("reset", { name })}</p>`);
  }

  const sanctions = Object.entries(SANCTIONS).map(([kind, { state, impose, lift }]) =>
    member.sanctions.includes(kind)
      ? button(`No longer ${state}`, () => done(lift))
      : button(impose, () => done(/** @type {HostAction} */ (kind))),
  );
  const newName = inputField({ name: "to", label: "New name", value: name, required: true });
  const group = inputField({ name: "group", label: "Group", value: member.group });
  const dialog = openDialog(
    name,
    aside(`${member.registered ? member.group || "A member" : "A guest"} · ${summary(member)}`),
    row(
      sanctions,
      button("Ban their address", banAddress),
      member.here && button("Disconnect", () => done("kick")),
      button(member.registered ? "New password and card" : "New code", reset),
      button("Erase", erase),
    ),
    form(({ to }) => done("rename", { name, to }), row(newName, html`<button>Rename</button>`)),
    member.registered &&
      form(
        ({ group }) => done("move_members", { names: [name], group }),
        row(group, html`<button>Move</button>`),
      ),
    progress.length > 0 && progressTable(hub, progress),
    games.length > 0 &&
      html`<h3>Latest games</h3>
        <ul class="tables">${games.map((game) => pastGame(hub, game))}</ul>`,
  );
}

/** Asks the host. @param {string[]} names */
export function mayErase(names) {
  const question = `This removes ${listed(names)} from every game, rating and backup, with their
    account. Their opponents keep their games. It can’t be undone.`;
  return ask(question, "Erase them");
}

/** @param {Member} member */
export function summary({ owner, games, solved, here, last_seen, sanctions }) {
  const seen = here ? "here now" : last_seen && `last here ${date(last_seen)}`;
  const states = sanctions.map((kind) => SANCTIONS[kind].state);
  const whose = owner && `a bot of ${owner}`;
  return [whose, ...states, quantity(games, "game"), solved && `${solved} solved`, seen]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Hub} hub @param {string} name @param {import("./actions.js").Act} act */
async function offerToShutTheDoor(hub, name, act) {
  const { modes } = await hub.call("status", { most: 0 });
  if (modes.door === "shut" || modes.members_only === "on") return;
  const shut = () => act("door", { mode: "shut" }).then(() => dialog.close());
  const dialog = openDialog(
    "Shut the door?",
    html`<p>${name} can come back under a new name. With the door shut, only people who have been here before get in.</p>`,
    row(
      button("Shut the door", shut, { class: "primary" }),
      button("Leave it open", () => dialog.close()),
    ),
  );
}

/** @param {Hub} hub @param {GameProgress[]} progress */
function progressTable(hub, progress) {
  const rows = progress.map(({ game, rating, lessons, puzzles }) => {
    const all = hub.game(game);
    return html`<tr>
      <td>${all.title}</td><td>${rating ?? "none"}</td>
      <td>${lessons} of ${all.lessons}</td><td>${puzzles} of ${all.puzzles}</td>
    </tr>`;
  });
  return html`<table class="progress-table">
    <thead><tr><th>Game</th><th>Rating</th><th>Lessons</th><th>Puzzles</th></tr></thead>
    <tbody>${rows}</tbody>
  </table>`;
}

/** @param {Hub} hub @param {PastGame} game */
function pastGame(hub, { table, game, date: day, players, result }) {
  return html`<li>
    <span class="number">${table}</span>
    <span class="what">
      <b>${listed(players.filter((name) => name !== null))}</b>
      <small>${[date(day), hub.game(game).title, result?.text].filter(Boolean).join(" · ")}</small>
    </span>
  </li>`;
}
