"""TLS for either end of a connection, on bytes alone, so that any kind of I/O can carry it."""

import hashlib
import ssl
from contextlib import suppress

HANDSHAKE, ALERT = 0x16, 0x15
"""The first byte of a TLS record of these kinds. No msgpack-RPC or HTTP message starts so."""
_RECORD_BYTES = 16 * 1024


class Tls:
    def __init__(self, context: ssl.SSLContext) -> None:
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_server = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._session = context.wrap_bio(self._incoming, self._outgoing, is_server)

    @property
    def is_established(self) -> bool:
        return self._session.version() is not None

    @property
    def has_output(self) -> bool:
        """Whether the handshake has something to send, which the next `encrypt` returns."""
        return bool(self._outgoing.pending)

    @property
    def peer_fingerprint(self) -> str:
        return fingerprint(self._session.getpeercert(binary_form=True) or b"")

    def decrypt(self, received: bytes) -> bytes:
        """Go on with the handshake, and return any data after it. Raises `OSError` if it breaks."""
        self._incoming.write(received)
        data = b""
        try:
            while more := self._session.read(_RECORD_BYTES):
                data += more
                if not self._incoming.pending:  # asking again would cost an exception
                    break
        except ssl.SSLWantReadError:
            pass
        return data

    def encrypt(self, data: bytes | bytearray = b"") -> bytes:
        """All that is to be sent. Data is dropped if the connection isn't established."""
        if data:
            try:  # noqa: SIM105
                self._session.write(data)
            except ssl.SSLError:
                pass
        return self._outgoing.read()

    def close(self) -> bytes:
        """The last bytes to send, by which the other end knows that nothing was cut off."""
        with suppress(ssl.SSLError):
            self._session.unwrap()
        return self._outgoing.read()


def fingerprint(certificate: bytes) -> str:
    """The fingerprint of a certificate in DER form."""
    return hashlib.sha256(certificate).hexdigest()
