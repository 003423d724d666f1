"""People at the page's WebSocket and at telnet. `Club.play` treats them like the SDK's clients."""

import contextlib

import msgpack
from wsproto import WSConnection, events
from wsproto.connection import ConnectionType

from kaboard_sdk import HubError
from tests.support.hub_process import eventually
from tests.support.raw_client import connect, request


class Browser:
    """It asks for what the page does: pushes, scenes, the lobby, the inbox and tournaments."""

    def __init__(self, hub, name, secret):
        self._socket = connect(hub, "web")
        self._frames = WSConnection(ConnectionType.CLIENT)
        self._socket.sendall(self._frames.send(events.Request("localhost", "/ws")))
        assert isinstance(self._next_event(), events.AcceptConnection)
        page = {"push": True, "scenes": "lean", "kind": "human"}
        self.welcome = self.call("hello", protocol=1, name=name, secret=secret, **page)
        self.call("lobby", follow=True)
        self.call("inbox", follow=True)
        self.call("follow_tournaments")

    def call(self, method, **params):
        self._socket.sendall(self._frames.send(events.BytesMessage(request(method, **params))))
        while (message := self._next_message())[0] != 1:
            pass
        _, _, error, result = message
        if error:
            raise HubError(*error)
        return result

    def close(self):
        self._socket.close()

    def _next_message(self):
        parts = [self._next_event()]
        while not parts[-1].message_finished:
            parts.append(self._next_event())
        return msgpack.unpackb(b"".join(part.data for part in parts))

    def _next_event(self):
        while (event := next(self._frames.events(), None)) is None:
            self._frames.receive_data(self._socket.recv(65536) or None)
        return event


class Terminal:
    """A guest who types. What the hub made of it is read from another player's connection."""

    def __init__(self, hub, name):
        self.screen = ""
        self._socket = connect(hub, "telnet")
        self._socket.setblocking(False)
        self.type(name)
        eventually(lambda: name in self.read())

    def type(self, line):
        self.read()
        self._socket.sendall(f"{line}\r\n".encode())

    def read(self):
        with contextlib.suppress(BlockingIOError):
            self.screen = self.screen[-2000:] + self._socket.recv(2**20).decode(errors="replace")
        return self.screen

    def close(self):
        self._socket.close()
