// The page's link to the hub. It outlives any one socket, and signs in again by itself.

import { Emitter } from "./events.js";
import { Keyring } from "./keyring.js";
import { preloadSecretPictures } from "./preload.js";
import { HubError, outOfReach, Socket } from "./socket.js";

const PING_EVERY_MS = 2_000;
/** After this long without an answer the page says so, and after PATIENCE_MS it starts again. */
const DOUBT_MS = 2_000;
const PATIENCE_MS = 8_000;
const LONGEST_RETRY_MS = 3_000;

/**
 * @typedef {object} LinkEvents
 * @property {null} connected
 * @property {null} unreachable
 * @property {null} answering the hub has answered, perhaps after it seemed unreachable
 * @property {string} dismissed the hub sent this page away, and why
 * @property {null} nudged now is a good moment to check the link
 * @property {null} about what `about` says may have changed
 * @property {null} identity the page has been signed in or out
 */

/** @extends {Emitter<Notifications & LinkEvents>} */
export class Hub extends Emitter {
  /** @type {Welcome | null} */
  me = null;
  /** Whether the hub has let the page in: as `me`, or with no name if it only looks on. */
  isIn = false;
  /** Why the hub refused what the browser had kept. Only the person can put it right. */
  refusal = "";
  /** @type {Game[]} */
  games = [];
  /** @type {About} */
  about = {
    version: "",
    addresses: { telnet: [], rpc: [], web: [] },
    password: false,
    chat: false,
    levels: [],
    phrases: [],
    members_only: false,
    door_shut: false,
    anyone_organises: true,
    sound: true,
    name: null,
  };
  /** @type {Socket | null} */
  #socket = null;
  #dismissal = "";
  #keyring;
  #role;

  /** @param {Keyring} keyring @param {Role} role */
  constructor(keyring, role) {
    super();
    this.#keyring = keyring;
    this.#role = role;
    this.on("connected", () => this.emit("about", null));
    this.on("notice", ({ name }) => this.#catchUp(name));
    this.on("replaced", () => this.#makeWay());
    this.on("error", ({ message }) => {
      // A console or a projector just tries again, and shows why if it is refused.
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

  /**
   * @param {Credentials} credentials
   * @param {{existing?: boolean}} [options] with `existing`, a mistyped name makes no new guest
   */
  async signIn(credentials, { existing = false } = {}) {
    await this.#introduce(this, credentials, existing);
    this.emit("identity", null);
  }

  /** @param {string} password @param {string} [old_password] */
  async register(password, old_password) {
    const { secret } = await this.call("register", { password, old_password });
    if (this.me) Object.assign(this.me, { registered: true, secret });
    this.#amendKeyring({ registered: true, secret });
  }

  get isOwnDevice() {
    return !!this.#keyring.recall()?.own;
  }

  /** @param {boolean} own */
  setOwnDevice(own) {
    this.#amendKeyring({ own });
  }

  /** The browser forgets the code, even if the hub can't be told. */
  async signOut() {
    this.#keyring.forget();
    const patience = new Promise((resolve) => setTimeout(resolve, DOUBT_MS));
    await Promise.race([this.#socket?.call("sign_out").catch(() => {}), patience]);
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
      advanced: [],
      lessons: 0,
      puzzles: 0,
      seats: [],
      formats: [],
      has_secrets: false,
      secret_pictures: [],
    };
    return this.games.find((game) => game.name === name) ?? gone;
  }

  /** Resolves when the link ends, with whether it was ever up. */
  async #connectOnce() {
    const socket = new Socket((method, params) => this.emit(method, params));
    if (!(await this.#answered(socket, this.#greet(socket)))) return false;
    this.#socket = socket;
    this.emit("connected", null);
    this.#keepChecking(socket);
    await socket.closed;
    this.#socket = null;
    return true;
  }

  /** @param {Socket} socket */
  async #greet(socket) {
    const { version } = this.about;
    [this.about, this.games] = await Promise.all([socket.call("about"), socket.call("games")]);
    await preloadSecretPictures(this.games);
    // The hub was upgraded, and has a page that knows its games and methods better.
    if (version && version !== this.about.version) location.reload();
    const credentials = this.#keyring.recall();
    const isComplete = credentials && (credentials.secret || this.#role === "screen");
    try {
      if (isComplete && !this.refusal) return await this.#introduce(socket, credentials, true);
    } catch (error) {
      if (!(error instanceof HubError) || ["offline", "limit"].includes(error.code)) throw error;
      this.refusal = error.message;
    }
    this.#becomeNobody();
  }

  #becomeNobody() {
    if (!this.isIn) return;
    [this.me, this.isIn] = [null, false];
    this.emit("identity", null);
  }

  /** @param {Pick<Socket, "call">} link @param {Credentials} credentials @param {boolean} existing */
  async #introduce(link, credentials, existing) {
    const { name, secret, password, own } = credentials;
    const wishes = { push: true, scenes: "lean", password };
    if (this.#role === "console") {
      this.#keyring.keep({ name, secret: await link.call("console", { key: secret }), own: true });
    } else if (this.#role === "screen") {
      await link.call("look_on", { ...wishes, key: new Keyring("console").recall()?.secret });
      this.#keyring.keep({ name, password, own: true });
    } else {
      // Another tab that is about to be displaced can then tell that it isn't by another device.
      if (secret && secret === this.#keyring.recall()?.secret) this.#amendKeyring({});
      const person = { name, secret, existing, protocol: 1, kind: "human", keep: true };
      this.me = await link.call("hello", { ...wishes, ...person });
      const { registered } = this.me;
      this.#keyring.keep({ name: this.me.name, secret: this.me.secret, password, own, registered });
    }
    [this.isIn, this.refusal] = [true, ""];
  }

  /** @param {Partial<Credentials>} changes */
  #amendKeyring(changes) {
    const kept = this.#keyring.recall();
    if (kept) this.#keyring.keep({ ...kept, ...changes });
  }

  /** The player has signed in somewhere else, and somebody else may sit down here. */
  #makeWay() {
    const news = "You are playing in another tab or on another device.";
    if (this.me) this.me.secret = "";
    if (this.#keyring.letGo()) this.#dismissal = news;
    else {
      this.refusal = news;
      this.#becomeNobody();
    }
  }

  /**
   * A notice may tell of a change that the host has made.
   * @param {string} [name] the player's new one
   */
  async #catchUp(name) {
    if (name && this.me) {
      this.me.name = name;
      this.#amendKeyring({ name });
      this.emit("identity", null);
    }
    this.about = (await this.#socket?.call("about").catch(() => null)) ?? this.about;
    this.emit("about", null);
  }

  /**
   * A phone that slept or left the network keeps a socket that only looks open.
   * @param {Socket} socket
   */
  async #keepChecking(socket) {
    do await this.next("nudged", PING_EVERY_MS);
    while (await this.#answered(socket, socket.call("ping")));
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

  /**
   * Whether the exchange succeeded in good time. If not, the socket is closed.
   * @param {Socket} socket
   * @param {Promise<unknown>} exchange
   */
  async #answered(socket, exchange) {
    const timers = [
      setTimeout(() => this.emit("unreachable", null), DOUBT_MS),
      setTimeout(() => socket.close(), PATIENCE_MS),
    ];
    try {
      await exchange;
      this.emit("answering", null);
      return true;
    } catch {
      socket.close();
      return false;
    } finally {
      timers.forEach(clearTimeout);
    }
  }
}
