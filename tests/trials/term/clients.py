"""People at the page's WebSocket and at telnet. `Club.play` treats them like the SDK's clients."""

import contextlib

from tests.support.hub_process import eventually
from tests.support.page_socket import PageSocket
from tests.support.raw_client import connect


class Browser(PageSocket):
    """It asks for what the page does: pushes, scenes, the lobby, the inbox and tournaments."""

    def __init__(self, hub, name, secret):
        super().__init__(hub)
        page = {"push": True, "scenes": "lean", "kind": "human"}
        self.welcome = self.call("hello", protocol=1, name=name, secret=secret, **page)
        self.call("lobby", follow=True)
        self.call("inbox", follow=True)
        self.call("follow_tournaments")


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
