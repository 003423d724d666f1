"""A client of the web port that does what the page does: msgpack-RPC in an encrypted WebSocket."""

import itertools

import msgpack
from nacl.public import Box, PrivateKey, PublicKey
from wsproto import WSConnection, events
from wsproto.connection import ConnectionType

from kaboard_sdk import HubError
from tests.support.raw_client import connect, request


class PageSocket:
    def __init__(self, hub, encrypted=True):
        self.socket = connect(hub, "web")
        self._frames = WSConnection(ConnectionType.CLIENT)
        self._ours, self._theirs = (_nonces(first) for first in (0, 1))
        key = PrivateKey.generate()
        target = f"/ws?key={bytes(key.public_key).hex()}" if encrypted else "/ws"
        self.socket.sendall(self._frames.send(events.Request("localhost", target)))
        assert isinstance(self._next_event(), events.AcceptConnection)
        self.hub_key = self._next_bytes() if encrypted else None
        self._box = Box(key, PublicKey(self.hub_key)) if encrypted else None

    def call(self, method, /, **params):
        self.send(self.encrypt(request(method, **params)))
        while (message := self.next_message())[0] != 1:
            pass
        _, _, error, result = message
        if error:
            raise HubError(*error)
        return result

    def encrypt(self, message):
        return self._box.encrypt(message, next(self._ours)).ciphertext if self._box else message

    def send(self, data):
        self.socket.sendall(self._frames.send(events.BytesMessage(data)))

    def next_message(self):
        data = self._next_bytes()
        return msgpack.unpackb(self._box.decrypt(data, next(self._theirs)) if self._box else data)

    def close(self):
        self.socket.close()

    def _next_bytes(self):
        parts = [self._next_event()]
        while not parts[-1].message_finished:
            parts.append(self._next_event())
        return b"".join(part.data for part in parts)

    def _next_event(self):
        while (event := next(self._frames.events(), None)) is None:
            self._frames.receive_data(self.socket.recv(65536) or None)
        return event


def _nonces(first):
    return (number.to_bytes(Box.NONCE_SIZE) for number in itertools.count(first, 2))
