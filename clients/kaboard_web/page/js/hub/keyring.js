// Remembers who is signed in, for as long as is safe on this device.
//
// On a device that is the person's own, that is until they sign out. On any other, a member is
// remembered by their tab alone. A guest has no password to come back with, so they are remembered
// by every tab until the browser closes.
//
// A browser may bring its tabs back when it starts again, but it drops a cookie that has no expiry
// date. So such a cookie tells one run of the browser from the next. It holds no secret.

const RUN_COOKIE = "kaboard-run";

/** @typedef {Credentials & {run?: string, tab?: string}} Kept */

export class Keyring {
  #key;
  #tab = randomId();
  /** @type {Kept | null} This tab's. It outlasts a reload, unless storage is turned off. */
  #mine;
  #otherTabs = new BroadcastChannel("kaboard-sign-out");

  /** @param {Role} role */
  constructor(role) {
    this.#key = `kaboard.${role}`;
    const mine = read("sessionStorage", this.#key);
    const hasEnded = mine?.registered && !mine.own && mine.run !== browserRun();
    this.#mine = hasEnded ? null : mine;
    this.#takeOverOldSlots();
    if (hasEnded) write("sessionStorage", this.#key, null);
    if (!this.#shared()) write("localStorage", this.#key, null);
  }

  /** With no `secret`, the name is only one to offer. @returns {Credentials | null} */
  recall() {
    const shared = this.#shared();
    return shared && (!this.#mine || this.#mine.name === shared.name) ? shared : this.#mine;
  }

  /** @param {Credentials} credentials */
  keep(credentials) {
    const kept = { ...credentials, run: browserRun(), tab: this.#tab };
    if (kept.own || !kept.registered) write("localStorage", this.#key, kept);
    else this.#forgetShared(kept.name);
    this.#setMine(kept);
  }

  /** Has this tab ask for the secret of a name, unless the browser has it. @param {Credentials} who */
  askFor({ name, registered }) {
    this.#setMine({ name, registered, run: browserRun() });
  }

  /**
   * The person has signed in somewhere else, so whoever sits here next must not get their account.
   * Returns whether it may still be had back: on their own device, or from another of its tabs.
   */
  letGo() {
    const kept = this.recall();
    if (!kept || kept.own) return true;
    if (this.#shared()?.tab === this.#tab) write("localStorage", this.#key, null);
    this.askFor(kept);
    return !!this.recall()?.secret;
  }

  /** Signs every tab of this browser out of the name. */
  forget() {
    const name = this.recall()?.name;
    this.#forgetShared(name);
    this.#setMine(null);
    this.#otherTabs.postMessage([this.#key, name]);
  }

  /** @param {() => void} then is called once another tab has signed this one out */
  onSignOutElsewhere(then) {
    this.#otherTabs.addEventListener("message", ({ data: [key, name] }) => {
      if (key !== this.#key || name !== this.#mine?.name) return;
      this.#setMine(null);
      then();
    });
  }

  #shared() {
    const shared = read("localStorage", this.#key);
    return shared && (shared.own || shared.run === browserRun()) ? shared : null;
  }

  /** @param {string | undefined} name */
  #forgetShared(name) {
    if (this.#shared()?.name === name) write("localStorage", this.#key, null);
  }

  /** @param {Kept | null} kept */
  #setMine(kept) {
    this.#mine = kept;
    write("sessionStorage", this.#key, kept);
  }

  /** Release 1.1 kept a code under each name for ever. The latest lasts until the browser closes. */
  #takeOverOldSlots() {
    const latest = this.#mine ?? read("localStorage", this.#key);
    if (!latest || latest.run) return;
    const old = read("localStorage", `${this.#key}.${latest.name}`) ?? latest;
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(`${this.#key}.`)) localStorage.removeItem(key);
    }
    this.keep(old);
  }
}

function browserRun() {
  const pattern = new RegExp(`(?:^|; )${RUN_COOKIE}=(\\w+)`);
  if (!pattern.test(document.cookie)) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${RUN_COOKIE}=${randomId()}; SameSite=Strict`;
  }
  return pattern.exec(document.cookie)?.[1] ?? "no cookies";
}

function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

/** @typedef {"sessionStorage" | "localStorage"} Store */

/** @param {Store} storage @param {string} key @returns {Kept | null} */
function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Store} storage @param {string} key @param {Kept | null} value */
function write(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
  } catch {
    // With storage turned off, the tab remembers until it is reloaded.
  }
}
