// What people say: the card that shows it, a sign when that card is out of sight, and what to do
// about someone who is a nuisance.

import { keepFresh } from "../hub/feeds.js";
import { linkedTable } from "../routes.js";
import { openDialog } from "./dialogs.js";
import { byId, container, html, render, repeat } from "./html.js";
import { play } from "./sound.js";
import { toast } from "./toasts.js";
import { button, card, form, inputField, row } from "./widgets.js";

const LINES_KEPT = 200;
const LONGEST_PREVIEW = 60;

/** @type {Map<number | null, string>} by table, the last line that this page has shown there */
const lastShown = new Map();
/** @type {HTMLElement | undefined} */
let latestPreview;

/**
 * Tells of lines at the player's other tables.
 * @param {Hub} hub
 */
export function announceChat(hub) {
  hub.on("chat", (line) => {
    if (line.table === null || line.table === linkedTable() || line.name === hub.me?.name) return;
    preview(line, ` at table ${line.table}`);
  });
  hub.on("retract", () => latestPreview?.remove());
}

/**
 * @param {Visit} visit
 * @param {number | null} table null to talk to everyone
 */
export function chatCard(visit, table) {
  const { hub, signal } = visit;
  const element = container("div", "chat");
  const log = Object.assign(container("div", "chat-log"), {
    role: "log",
    ariaLabel: "Messages",
    tabIndex: 0,
  });
  const countUnread = unreadBadge(log, signal);
  /** @type {ChatLine[]} */
  let lines = [];

  function draw() {
    element.hidden = !hub.about.chat;
    render(card("Chat", log, waysToSpeak(hub, table)), element);
    /** @param {ChatLine} line */
    const paragraph = (line) =>
      html`<p>${speaker(hub, line)} ${line.table !== table && html`<small>to everyone </small>`}<bdi>${line.text}</bdi></p>`;
    render(html`${repeat(lines, (line) => line, paragraph)}`, log);
  }

  /**
   * Returns whether the line is the first that the person could not have seen.
   * @param {ChatLine} line
   * @param {boolean} isNews
   */
  function add(line, isNews) {
    lines = [...lines, line].slice(-LINES_KEPT);
    lastShown.set(line.table, key(line));
    draw();
    requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
    return isNews && line.name !== hub.me?.name && countUnread();
  }

  /** @param {ChatLine} line */
  function hear(line) {
    if (line.table !== null && line.table !== table) return;
    // A toast for every line would let an opponent keep the clocks covered.
    if (add(line, true) && line.table !== null) preview(line, "");
  }

  /** A hub that has restarted remembers no chat, so its lines only ever add to those on show. */
  async function catchUp() {
    const recent = await hub.call("recent_chat", { table });
    const lastKnown = recent.map(key).lastIndexOf(lastShown.get(table) ?? "");
    // To someone who has just arrived, what everyone said earlier is no news.
    const isArrival = table === null && !lastShown.has(null);
    const areOnShow = lines.some((line) => line.table === table);
    lastShown.set(table, lastShown.get(table) ?? "");
    for (const [index, line] of recent.entries()) {
      if (index > lastKnown || !areOnShow) add(line, index > lastKnown && !isArrival);
    }
  }

  /** @param {Retraction} retraction */
  function retract({ name }) {
    lines = lines.filter((line) => line.name !== name);
    for (const where of [null, table]) {
      const last = lines.filter((line) => line.table === where).at(-1);
      if (last) lastShown.set(where, key(last));
    }
    draw();
  }

  hub.on("chat", hear, signal);
  hub.on("retract", retract, signal);
  hub.on("about", draw, signal);
  keepFresh(visit, catchUp);
  draw();
  return element;
}

/**
 * A field to type in, or a button for each phrase if the host allows only those.
 * @param {Hub} hub
 * @param {number | null} table
 */
function waysToSpeak(hub, table) {
  const say = (/** @type {string} */ text) => hub.call("say", { text, table });
  const { phrases } = hub.about;
  if (phrases.length) return row(phrases.map((phrase) => button(phrase, () => say(phrase))));

  /** @param {Record<string, string>} values @param {HTMLFormElement} element */
  async function send({ message }, element) {
    if (message.trim()) await say(message);
    const input = /** @type {HTMLInputElement} */ (element.elements.namedItem("message"));
    // Whatever was typed while the line was on its way is the start of the next one.
    if (input.value.startsWith(message)) input.value = input.value.slice(message.length);
  }
  const placeholder = table === null ? "Say something to everyone" : "Say something";
  return form(
    send,
    row(html`<input name="message" aria-label="Message" placeholder=${placeholder} autocomplete="off">
      <button>Send</button>`),
  );
}

/** Someone else's name can be tapped. @param {Hub} hub @param {ChatLine} line */
function speaker(hub, { name, shown_name = name }) {
  if (name === hub.me?.name) return html`<b><bdi>${shown_name}</bdi></b>`;
  return button(shown_name, () => openComplaint(hub, name), { class: "speaker" });
}

/** @param {Hub} hub @param {string} name */
function openComplaint(hub, name) {
  async function ignore() {
    await hub.call("ignore", { name });
    dialog.close();
    toast(`You will hear no more from ${name}. To undo that, tap your own name.`);
  }
  /** @param {Record<string, string>} values */
  async function report({ reason }) {
    await hub.call("report", { name, reason });
    dialog.close();
    toast("The host has been told.");
  }
  const reason = inputField({ name: "reason", label: "What is wrong?" });
  const dialog = openDialog(
    name,
    button("Ignore them", ignore),
    form(report, row(reason, html`<button>Tell the host</button>`)),
  );
}

/** The names that the player ignores, each with a way back. @param {Hub} hub */
export function ignoredNames(hub) {
  const list = container("div", "row");
  /** @param {string[]} names */
  function draw(names) {
    /** @param {string} name */
    const stop = async (name) => draw(await hub.call("ignore", { name, ignored: false }));
    render(
      names.map((name) => button(`Stop ignoring ${name}`, () => stop(name))),
      list,
    );
  }
  hub.call("ignore").then(draw, () => {});
  return list;
}

/**
 * A button in the header for as long as the log has lines that nobody could have seen.
 * Returns a function that counts a new line, and says whether it is the first unread one.
 * @param {HTMLElement} log
 * @param {AbortSignal} signal
 */
function unreadBadge(log, signal) {
  let unread = 0;
  let inSight = false;

  /** @param {number} count */
  function show(count) {
    unread = count;
    const reveal = () => log.scrollIntoView({ block: "center" });
    const options = { class: "badge bubble", label: `Chat: ${count} unread` };
    render(count > 0 && button(html`<b>${count}</b>`, reveal, options), byId("unread"));
  }

  const watcher = new IntersectionObserver(
    (changes) => {
      inSight = (changes.at(-1)?.intersectionRatio ?? 0) >= 0.9;
      if (inSight) show(0);
    },
    { threshold: 0.9 },
  );
  watcher.observe(log);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    show(0);
  });

  return () => {
    if (inSight || signal.aborted) return false;
    show(unread + 1);
    return unread === 1;
  };
}

/** @param {ChatLine} line @param {string} where */
function preview({ name, shown_name = name, text }, where) {
  const letters = [...text];
  const start =
    letters.length > LONGEST_PREVIEW ? [...letters.slice(0, LONGEST_PREVIEW), "…"] : letters;
  latestPreview?.remove();
  latestPreview = toast(`${shown_name} says${where}: ${start.join("")}`);
  play("chime");
}

/** @param {ChatLine} line */
function key({ name, text }) {
  return `${name} ${text}`;
}
