import { card, form, row } from "./controls.js";
import { h } from "./dom.js";

const LINES_KEPT = 200;

/** @type {ChatLine[]} */
const heard = [];

/**
 * Keeps what is said, for views that open later.
 * @param {Hub} hub
 */
export function rememberChat(hub) {
  hub.on("chat", (line) => {
    if (heard.push(line) > LINES_KEPT) heard.shift();
  });
}

/**
 * @param {Visit} visit
 * @param {number | null} table null to talk to everyone
 */
export function chatCard({ hub, signal }, table) {
  if (!hub.about.chat) return null;
  const log = h("div", { class: "chat-log", role: "log", "aria-label": "Messages", tabindex: 0 });

  /** @param {ChatLine} line */
  function add(line) {
    if (line.table !== null && line.table !== table) return;
    const audience = line.table !== table && h("small", {}, "to everyone ");
    log.append(
      h("p", {}, h("b", {}, h("bdi", {}, line.name)), " ", audience, h("bdi", {}, line.text)),
    );
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
    requestAnimationFrame(() => log.scrollTo(0, log.scrollHeight));
  }
  heard.forEach(add);
  hub.on("chat", add, signal);

  const placeholder = table === null ? "Say something to everyone" : "Say something";
  const input = h("input", { "aria-label": "Message", placeholder, autocomplete: "off" });
  async function say() {
    const text = input.value;
    if (text.trim()) await hub.call("say", { text, table });
    // Whatever was typed while the line was on its way is the start of the next one.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  }
  return card("Chat", log, form(say, row(input, h("button", {}, "Send"))));
}
