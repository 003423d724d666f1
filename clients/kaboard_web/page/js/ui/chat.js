// What people say: the card that shows it, and a sign when that card is out of sight.

import { keepFresh } from "../hub/refresh.js";
import { linkedTable } from "../routes.js";
import { button, card, form, row } from "./controls.js";
import { byId, fill, h } from "./dom.js";
import { chime } from "./sound.js";
import { offerSpeech, speaker } from "./speaking.js";
import { toast } from "./toasts.js";
import { shownName } from "./words.js";

const LINES_KEPT = 200;
const LONGEST_PREVIEW = 60;

/** @type {Map<number | null, string>} by table, the last line that this page has shown there */
const lastShown = new Map();

/**
 * Lines at the player's other tables.
 * @param {Hub} hub
 */
export function announceChat(hub) {
  hub.on("chat", (line) => {
    if (line.table === null || line.table === linkedTable() || line.name === hub.me?.name) return;
    preview(line, ` at table ${line.table}`);
  });
}

/**
 * @param {Visit} visit
 * @param {number | null} table null to talk to everyone
 */
export function chatCard(visit, table) {
  const { hub, signal } = visit;
  const log = h("div", { class: "chat-log", role: "log", "aria-label": "Messages", tabindex: 0 });
  const countUnread = unreadBadge(log, signal);

  /** @param {ChatLine} line @param {boolean} isNews whether to count it if it can't be seen */
  function add(line, isNews) {
    const audience = line.table !== table && h("small", {}, "to everyone ");
    const name = speaker(hub, line.name);
    log.append(h("p", {}, name, " ", audience, h("bdi", {}, line.text)));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
    requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
    lastShown.set(line.table, key(line));
    return isNews && line.name !== hub.me?.name && countUnread();
  }

  hub.on(
    "chat",
    (line) => {
      if (line.table !== null && line.table !== table) return;
      // A toast for every line would let an opponent keep the clocks covered.
      if (add(line, true) && line.table !== null) preview(line, "");
    },
    signal,
  );
  keepFresh(visit, async () => {
    const lines = await hub.call("recent_chat", { table });
    // To someone who has just arrived, what everyone said earlier is no news.
    const isArrival = table === null && !lastShown.has(null);
    const known = isArrival ? lines.length : lines.map(key).lastIndexOf(lastShown.get(table) ?? "");
    fill(log);
    lastShown.set(table, "");
    for (const [index, line] of lines.entries()) add(line, index > known);
  });

  const placeholder = table === null ? "Say something to everyone" : "Say something";
  const input = h("input", { "aria-label": "Message", placeholder, autocomplete: "off" });
  async function say() {
    const text = input.value;
    if (text.trim()) await hub.call("say", { text, table });
    // Whatever was typed while the line was on its way is the start of the next one.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  }
  const typing = form(say, row(input, h("button", {}, "Send")));
  return offerSpeech(visit, card("Chat", log), typing, (text) => hub.call("say", { text, table }));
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
  const show = () => log.scrollIntoView({ block: "center" });
  const badge = button("", show, { class: "badge bubble" });

  const watcher = new IntersectionObserver(
    (changes) => {
      inSight = (changes.at(-1)?.intersectionRatio ?? 0) >= 0.9;
      if (!inSight) return;
      unread = 0;
      badge.remove();
    },
    { threshold: 0.9 },
  );
  watcher.observe(log);
  signal.addEventListener("abort", () => watcher.disconnect());

  function count() {
    if (inSight || signal.aborted) return false;
    badge.setAttribute("aria-label", `Chat: ${++unread} unread`);
    fill(badge, h("b", {}, String(unread)));
    byId("menu").prepend(badge);
    return unread === 1;
  }
  return count;
}

/** @type {HTMLElement | undefined} */
let latestPreview;

/** @param {ChatLine} line @param {string} where */
function preview({ name, text }, where) {
  const letters = [...text];
  const start =
    letters.length > LONGEST_PREVIEW ? [...letters.slice(0, LONGEST_PREVIEW), "…"] : letters;
  latestPreview?.remove();
  latestPreview = toast(`${shownName(name)} says${where}: ${start.join("")}`);
  chime();
}

/** @param {ChatLine} line */
function key({ name, text }) {
  return `${name} ${text}`;
}
