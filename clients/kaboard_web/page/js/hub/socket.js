// msgpack-RPC over one encrypted WebSocket.

import { Box } from "./box.js";
import { fillScene } from "./lean.js";

const REQUEST = 0;
const REPLY = 1;

/** A refusal, with a message that is fit to show. */
export class HubError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const outOfReach = () => new HubError("offline", "there is no connection just now");

export class Socket {
  #socket;
  #box = new Box();
  #nextId = 0;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: HubError) => void}>} */
  #pending = new Map();
  #closing = new AbortController();
  #opened;
  /** @type {Promise<unknown>} */
  closed = new Promise((resolve) => this.#closing.signal.addEventListener("abort", resolve));

  /** @param {(method: keyof Notifications, params: any) => void} notify */
  constructor(notify) {
    const url = new URL(`ws?key=${this.#box.publicKey}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";

    const { signal } = this.#closing;
    this.#socket.addEventListener("close", () => this.close(), { signal });
    /** @param {MessageEvent} event */
    const receive = ({ data }) => {
      if (!this.#box.hasHubKey) return this.#box.takeHubKey(new Uint8Array(data));
      const message = this.#box.decrypt(new Uint8Array(data));
      if (!message) return this.close();
      const [type, ...rest] = /** @type {any[]} */ (MessagePack.decode(message.slice().buffer));
      if (type === REPLY) this.#settle(rest[0], rest[1], fillScene(rest[2]));
      else notify(rest[0], fillScene(rest[1][0]));
    };
    this.#socket.addEventListener("message", receive, { signal });
    // The first message is the hub's key, which `receive` has taken by the time this resolves.
    const keyed = new Promise((resolve) => this.#socket.addEventListener("message", resolve));
    this.#opened = Promise.race([keyed, this.closed]);
  }

  /**
   * @template {keyof Results} Method
   * @param {Method} method
   * @param {object} params
   * @returns {Promise<Results[Method]>}
   */
  async call(method, params = {}) {
    await this.#opened;
    if (this.#closing.signal.aborted) throw outOfReach();
    const id = this.#nextId++;
    this.#socket.send(this.#box.encrypt(MessagePack.encode([REQUEST, id, method, [params]])));
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** Takes effect at once: on a dead link, the browser's own close event can be minutes away. */
  close() {
    this.#closing.abort();
    this.#socket.close();
    for (const { reject } of this.#pending.values()) reject(outOfReach());
    this.#pending.clear();
  }

  /** @param {number} id @param {[string, string] | null} error @param {unknown} result */
  #settle(id, error, result) {
    const request = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) request?.reject(new HubError(...error));
    else request?.resolve(result);
  }
}
