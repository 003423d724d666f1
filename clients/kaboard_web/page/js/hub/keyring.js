// Remembers who is playing, so that a reload or a new tab returns to the same seats.

export class Keyring {
  #key;
  /** @type {Credentials | null} */
  #held;

  /** @param {string} key */
  constructor(key) {
    this.#key = `kaboard.${key}`;
    this.#held = this.#read("sessionStorage") ?? this.#read("localStorage");
  }

  /** Each tab keeps its own name, but another tab may hold a newer code for that name. */
  recall() {
    const shared = this.#read("localStorage");
    return shared?.name === this.#held?.name ? shared : this.#held;
  }

  /** @param {Credentials | null} credentials */
  keep(credentials) {
    this.#held = credentials;
    try {
      for (const storage of [sessionStorage, localStorage]) {
        storage.setItem(this.#key, JSON.stringify(credentials));
      }
    } catch {
      // With storage turned off, the seat lasts until the page is reloaded.
    }
  }

  /**
   * @param {"sessionStorage" | "localStorage"} storage
   * @returns {Credentials | null}
   */
  #read(storage) {
    try {
      return JSON.parse(window[storage].getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }
}
