// Remembers who is playing, so that a reload or a new tab returns to the same seats.
//
// A tab remembers only a name, and a new tab starts with the latest one. The codes are kept once,
// for all tabs, so that signing out in one leaves nothing behind in another.

export class Keyring {
  #key;
  /** @type {string | null} */
  #name;
  /** @type {Credentials | null} All that there is where the browser's storage is turned off. */
  #unstored = null;

  /** @param {string} key */
  constructor(key) {
    this.#key = `kaboard.${key}`;
    const latest = read("sessionStorage", this.#key) ?? read("localStorage", this.#key);
    this.#name = latest?.name ?? null;
    // Earlier releases kept the code beside the name.
    if (latest?.secret) this.keep(this.recall() ?? latest);
  }

  recall() {
    return this.#unstored ?? (this.#name === null ? null : read("localStorage", this.#slot));
  }

  /** @param {Credentials} credentials */
  keep(credentials) {
    const { name, secret } = credentials;
    const isRenamed = name !== this.#name && secret === this.recall()?.secret;
    if (isRenamed) this.forget();
    this.#name = name;
    this.#unstored = write("localStorage", this.#slot, credentials) ? null : credentials;
    write("localStorage", this.#key, { name });
    write("sessionStorage", this.#key, { name });
  }

  forget() {
    write("localStorage", this.#slot, null);
    write("sessionStorage", this.#key, null);
    write("localStorage", this.#key, null);
    this.#name = this.#unstored = null;
  }

  get #slot() {
    return `${this.#key}.${this.#name}`;
  }
}

/** @typedef {"sessionStorage" | "localStorage"} Store */

/** @param {Store} storage @param {string} key @returns {Credentials | null} */
function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Store} storage @param {string} key @param {Credentials | null} value */
function write(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
    return true;
  } catch {
    return false;
  }
}
