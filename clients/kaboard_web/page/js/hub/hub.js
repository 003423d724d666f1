// The page's link to the hub. It outlives any one socket, and signs in again by itself.

import { Emitter } from "./events.js";
import { HubError, outOfReach, Socket } from "./socket.js";

const PING_EVERY_MS = 10_000;
const PATIENCE_MS = 8_000;
const LONGEST_RETRY_MS = 3_000;

/**
 * @typedef {object} LinkEvents
 * @property {null} connected
 * @property {null} unreachable
 * @property {string} dismissed the hub sent this page away, and why
 * @property {null} nudged now is a good moment to check the link
 * @property {null} identity the page has been signed in or out
 */

/** @extends {Emitter<Notifications & LinkEvents>} */
export class Hub extends Emitter {
  /** @type {Welcome | null} */
  me = null;
  /** @type {Game[]} */
  games = [];
  /** @type {About} */
  about = {
    version: "",
    addresses: { telnet: [], rpc: [], web: [] },
    password: false,
    chat: false,
  };
  /** @type {Socket | null} */
  #socket = null;
  #dismissal = "";
  #refused = false;
  #keyring;

  /** @param {import("./keyring.js").Keyring} keyring */
  constructor(keyring) {
    super();
    this.#keyring = keyring;
    this.on("replaced", () => {
      this.#dismissal = "You are playing in another tab or on another device.";
    });
    this.on("error", ({ message }) => {
      if (this.me) this.#dismissal = message;
    });
  }

  async stayConnected() {
    for (let failures = 0; ; failures++) {
      if (await this.#connectOnce()) failures = 0;
      else this.emit("unreachable", null);
      await this.#waitToRetry(failures);
    }
  }

  /**
   * @template {keyof Results} Method
   * @param {Method} method
   * @param {object} [params]
   */
  async call(method, params) {
    if (!this.#socket) await this.next("connected", LONGEST_RETRY_MS);
    if (!this.#socket) throw outOfReach();
    return this.#socket.call(method, params);
  }

  /** @param {Credentials} credentials */
  async signIn(credentials) {
    this.#welcome(await this.call("hello", hello(credentials)), credentials);
    this.emit("identity", null);
  }

  /** @param {string} name */
  game(name) {
    const gone = {
      name,
      title: name,
      summary: "",
      options: {},
      native: false,
      presets: {},
      recommended: null,
      advanced: [],
    };
    return this.games.find((game) => game.name === name) ?? gone;
  }

  /** Resolves when the link ends, with whether it was ever up. */
  async #connectOnce() {
    const socket = new Socket((method, params) => this.emit(method, params));
    if (!(await answered(socket, this.#greet(socket)))) return false;
    this.#socket = socket;
    this.emit("connected", null);
    this.#keepChecking(socket);
    await socket.closed;
    this.#socket = null;
    return true;
  }

  /** @param {Socket} socket */
  async #greet(socket) {
    [this.about, this.games] = await Promise.all([socket.call("about"), socket.call("games")]);
    const credentials = this.#keyring.recall();
    // Once the stored code has been refused, only the person can put it right.
    if (!credentials || this.#refused) return;
    try {
      this.#welcome(await socket.call("hello", hello(credentials)), credentials);
    } catch (error) {
      const isFinal = error instanceof HubError && !["offline", "limit"].includes(error.code);
      if (!isFinal) throw error;
      this.#refused = true;
      this.me = null;
      this.emit("identity", null);
    }
  }

  /** @param {Welcome} me @param {Credentials} credentials */
  #welcome(me, { password }) {
    this.me = me;
    this.#refused = false;
    this.#keyring.keep({ name: me.name, secret: me.secret, password });
  }

  /**
   * A phone that slept or left the network keeps a socket that only looks open.
   * @param {Socket} socket
   */
  async #keepChecking(socket) {
    do await this.next("nudged", PING_EVERY_MS);
    while (await answered(socket, socket.call("ping")));
  }

  /** @param {number} failures */
  async #waitToRetry(failures) {
    if (this.#dismissal) {
      this.emit("dismissed", this.#dismissal);
      while (this.#dismissal) await this.next("nudged");
      return;
    }
    // The random part keeps a whole class from returning in the same instant.
    const pause = Math.min(200 * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    await this.next("nudged", pause);
    // A forgotten tab must not take the seat from the one in use.
    while (document.hidden) await this.next("nudged");
  }

  /** Connects again after being dismissed. */
  comeBack() {
    this.#dismissal = "";
    this.emit("nudged", null);
  }
}

/** @param {Credentials} credentials */
function hello(credentials) {
  return { ...credentials, protocol: 1, push: true, scenes: "lean", kind: "human" };
}

/**
 * Whether the exchange succeeded in good time. If not, the socket is closed.
 * @param {Socket} socket
 * @param {Promise<unknown>} exchange
 */
async function answered(socket, exchange) {
  const timer = setTimeout(() => socket.close(), PATIENCE_MS);
  try {
    await exchange;
    return true;
  } catch {
    socket.close();
    return false;
  } finally {
    clearTimeout(timer);
  }
}
