// Tells a player about things that happen away from the view that they are on.

import { announceAnswers } from "../table/requests.js";
import { announceChat } from "./chat.js";
import { followInbox } from "./inbox.js";
import { toast } from "./toasts.js";

/** @param {Hub} hub */
export function announceNews(hub) {
  hub.on("notice", ({ text }) => toast(text));
  followInbox(hub);
  announceAnswers(hub);
  announceChat(hub);
}
