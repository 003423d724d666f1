/** @template Events the value that each event carries, by its name */
export class Emitter {
  #target = new EventTarget();

  /**
   * @template {keyof Events & string} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   * @param {AbortSignal} [signal] stops the listening
   */
  on(name, listener, signal) {
    /** @param {Event} event */
    const unwrap = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#target.addEventListener(name, unwrap, { signal });
  }

  /**
   * @template {keyof Events & string} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  emit(name, detail) {
    this.#target.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /**
   * Waits for an event, or until the time is up.
   * @param {keyof Events & string} name
   * @param {number} [milliseconds]
   */
  async next(name, milliseconds) {
    const done = new AbortController();
    await new Promise((resolve) => {
      this.on(name, resolve, done.signal);
      if (milliseconds !== undefined) setTimeout(resolve, milliseconds);
    });
    done.abort();
  }
}
