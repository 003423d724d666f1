"""Encrypts a WebSocket's messages with NaCl's box. The page's side is `js/hub/box.js`.

A page that came by plain HTTP can't use TLS without a warning, but it can do this. Each side makes
a key pair for the one connection, and sends the other its public key. That defeats a listener, but
not someone who can alter the traffic, who could as well alter the page.
"""

from nacl import bindings
from nacl.exceptions import CryptoError

from kaboard.protocol.errors import Refusal

OVERHEAD_BYTES = 16
"""How much longer a message is once it is encrypted."""
_NONCE_BYTES = bindings.crypto_box_NONCEBYTES


class Box:
    """As NaCl advises, the nonces count the messages: even for the page's, and odd for ours."""

    def __init__(self, their_key: str) -> None:
        """Raises `ValueError` unless that is a public key in hexadecimal."""
        self.public_key, secret_key = bindings.crypto_box_keypair()
        try:
            self._key = bindings.crypto_box_beforenm(bytes.fromhex(their_key), secret_key)
        except CryptoError:
            raise ValueError("this is no public key") from None
        self._theirs, self._ours = -2, -1

    def encrypt(self, message: bytes) -> bytes:
        self._ours += 2
        nonce = self._ours.to_bytes(_NONCE_BYTES)
        return bindings.crypto_box_easy_afternm(bytes(message), nonce, self._key)

    def decrypt(self, message: bytes) -> bytes:
        self._theirs += 2
        nonce = self._theirs.to_bytes(_NONCE_BYTES)
        try:
            return bindings.crypto_box_open_easy_afternm(message, nonce, self._key)
        except CryptoError:
            raise Refusal("bad_request", "this message could not be decrypted") from None
