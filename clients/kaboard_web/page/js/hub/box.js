// Encrypts a socket's messages with NaCl's box. The hub's side is kaboard_web/box.py.

import "../../vendor/tweetnacl/nacl-fast.min.js";

/** @type {import("../../vendor/tweetnacl/nacl-fast.min.js")} */
const { box } = Reflect.get(self, "nacl");

/** For one connection. The nonces count its messages: even for ours, and odd for the hub's. */
export class Box {
  #keys = box.keyPair();
  /** @type {Uint8Array | null} */
  #sharedKey = null;
  #sent = 0;
  #received = 0;

  /** In hexadecimal. */
  get publicKey() {
    return Array.from(this.#keys.publicKey, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  get hasHubKey() {
    return this.#sharedKey !== null;
  }

  /** @param {Uint8Array} hubKey */
  takeHubKey(hubKey) {
    this.#sharedKey = box.before(hubKey, this.#keys.secretKey);
  }

  /** @param {Uint8Array} message */
  encrypt(message) {
    if (!this.#sharedKey) throw new Error("the hub's key has not come yet");
    return box.after(message, nonce(2 * this.#sent++), this.#sharedKey).slice();
  }

  /** Null if the message was altered on its way. @param {Uint8Array} message */
  decrypt(message) {
    if (!this.#sharedKey) return null;
    return box.open.after(message, nonce(2 * this.#received++ + 1), this.#sharedKey);
  }
}

/** @param {number} number */
function nonce(number) {
  const bytes = new Uint8Array(box.nonceLength);
  new DataView(bytes.buffer).setBigUint64(bytes.length - 8, BigInt(number));
  return bytes;
}
