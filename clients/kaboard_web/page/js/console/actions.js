// What the console's parts share.

import { toast } from "../ui/toasts.js";

/** @typedef {(method: HostAction, params: object) => Promise<string>} Act */

/**
 * A way to call the host's methods that shows each answer, and then has the view load again.
 * @param {Hub} hub
 * @param {() => Promise<unknown>} reload
 * @returns {Act}
 */
export function actions(hub, reload) {
  return async (method, params) => {
    const answer = await hub.call(method, params);
    toast(answer);
    await reload();
    return answer;
  };
}
