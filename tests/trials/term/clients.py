"""People at the page's WebSocket, at telnet and at SSH."""

import select
import socket
import subprocess

from tests.end_to_end.test_ssh import options
from tests.support.hub_process import PATIENCE, eventually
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


class Telnet:
    """Someone who types. What the hub made of it is read from another player's connection."""

    def __init__(self, hub, name):
        self._socket = connect(hub, "telnet")
        self.type(name)
        self.wait_for(f"Hello, {name}")

    def type(self, line):
        self._read()
        self._socket.sendall(f"{line}\n".encode())

    def wait_for(self, text):
        shown = bytearray()
        eventually(lambda: shown.extend(self._read()) or text.encode() in shown)

    def close(self):
        self._socket.close()

    def _read(self):
        is_ready, _, _ = select.select([self._socket], [], [], 0)
        return self._socket.recv(2**20) if is_ready else b""


class Ssh(Telnet):
    """The same through OpenSSH, which refuses a hub whose key has changed since last week."""

    def __init__(self, hub, name, *flags):
        self._socket, its_end = socket.socketpair()
        command = ["ssh", "-T", *flags, *options(hub), f"{name}@127.0.0.1"]
        with its_end:
            self._process = subprocess.Popen(command, stdin=its_end, stdout=its_end)
        self.wait_for(f"Hello, {name}")

    def close(self):
        self._process.terminate()
        self._process.wait(PATIENCE)
        super().close()
