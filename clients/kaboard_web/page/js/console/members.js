// The members, by group, and what the host does with several at once.

import { keepFresh } from "../hub/feeds.js";
import { ask, openDialog } from "../ui/dialogs.js";
import { container, html, live, render, repeat } from "../ui/html.js";
import { attempt, toast } from "../ui/toasts.js";
import { aside, button, card, form, inputField, row, submitButton } from "../ui/widgets.js";
import { quantity } from "../ui/words.js";
import { actions } from "./actions.js";
import { showCards } from "./cards.js";
import { classListCard } from "./class-list.js";
import { mayErase, openPerson, summary } from "./person.js";

const MOST_LISTED = 2_000;

/** @param {Visit} visit */
export function membersView(visit) {
  const { hub } = visit;
  const element = container("div", "stack");
  const act = actions(hub, load);
  /** @type {MemberList} */
  let found = { members: [], count: 0, groups: [] };
  let find = "";
  /** @type {Set<string>} */
  let ticked = new Set();

  async function load() {
    found = await hub.call("members", { find, most: MOST_LISTED });
    // Nothing may be done to someone whom the host can no longer see.
    ticked = new Set(found.members.map(({ name }) => name).filter((name) => ticked.has(name)));
    draw();
  }

  /** @param {{target: HTMLInputElement}} typing */
  function search({ target }) {
    find = target.value;
    attempt(load);
  }

  /** @param {Member[]} members @param {string} label @param {Child} [text] */
  function tickBox(members, label, text) {
    /** @param {{target: HTMLInputElement}} change */
    function toggle({ target }) {
      for (const { name } of members) ticked[target.checked ? "add" : "delete"](name);
      draw();
    }
    const isTicked = members.every(({ name }) => ticked.has(name));
    return html`<label class="tick">
      <input type="checkbox" aria-label=${label} .checked=${live(isTicked)} @change=${toggle}>${text}
    </label>`;
  }

  /** @param {Member} member */
  function entry(member) {
    const { name, registered } = member;
    return html`<li>
      ${registered && tickBox([member], `Choose ${name}`)}
      ${button(name, () => openPerson(hub, name, act), { class: "quiet" })}
      <small>${summary(member)}</small>
    </li>`;
  }

  /** @param {[title: string, members: Member[]]} group */
  function section([title, members]) {
    const heading = html`<h3>${title} <small>${members.length}</small></h3>`;
    return html`<div class="member-group">
      ${members[0].registered ? tickBox(members, `Choose all of ${title}`, heading) : heading}
      <ul>${repeat(members, (member) => (member.registered ? member.name : member), entry)}</ul>
    </div>`;
  }

  async function newCards() {
    const question = `The old passwords stop working for ${quantity(ticked.size, "member")}.`;
    if (!(await ask(question, "Make new cards"))) return;
    showCards(await hub.call("cards", { names: [...ticked] }));
  }

  async function erase() {
    const names = [...ticked];
    if (!(await mayErase(names))) return;
    for (const name of names) {
      await hub.call("erase", { name });
      await load();
    }
    toast(`Erased ${quantity(names.length, "member")}. Delete any files that you have saved too.`);
  }

  function move() {
    /** @param {Record<string, string>} values */
    async function submit({ group }) {
      await act("move_members", { names: [...ticked], group });
      dialog.close();
      ticked.clear();
      draw();
    }
    const field = inputField({
      name: "group",
      label: "Their new group",
      suggestions: found.groups,
    });
    const title = `Move ${quantity(ticked.size, "member")}`;
    const dialog = openDialog(title, form(submit, field, submitButton("Move them")));
  }

  function draw() {
    const { members, count } = found;
    const nobody = find ? "Nobody has a name like that." : "There are no members yet.";
    const buttons = [button("Move…", move), button("New cards", newCards), button("Erase", erase)];
    const list = card(
      "Members",
      html`<input type="search" aria-label="Find someone" placeholder="Find a member or a guest" @input=${search}>`,
      members.length
        ? html`${repeat(byGroup(members), ([title]) => title, section)}`
        : aside(nobody),
      count > members.length && aside(`${count - members.length} more. Search to find them.`),
      ticked.size > 0 &&
        html`<div class="ticked-members">${row(html`<b>${ticked.size} chosen</b>`, buttons)}</div>`,
    );
    render(html`${classListCard(hub, load)}${list}`, element);
  }

  keepFresh(visit, load);
  return element;
}

/** @param {Member[]} members */
function byGroup(members) {
  /** @type {Map<string, Member[]>} */
  const groups = new Map();
  for (const member of members) {
    const title = member.group || (member.registered ? "No group" : "Guests");
    groups.set(title, [...(groups.get(title) ?? []), member]);
  }
  return [...groups];
}
