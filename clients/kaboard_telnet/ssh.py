"""The SSH port. The protocol is in `ssh_server.py`, which is loaded when it is first needed."""

import logging
import struct
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from twisted.internet.protocol import Factory

from kaboard.core.promise import Promise
from kaboard.protocol.errors import Refusal
from kaboard.server.connection import Connection, Server
from kaboard_telnet.port import TerminalHandler
from kaboard_telnet.terminal.terminal import Terminal
from kaboard_telnet.timers import YieldingClock

if TYPE_CHECKING:
    from kaboard_telnet.ssh_server import ServerFactory, SshServer

_BYTES_AT_A_TIME = 1024
_DISCONNECT, _TOO_MANY_CONNECTIONS = 1, 12

log = logging.getLogger(__name__)


def ssh_factory(key_file: Path, server: Server) -> Factory:
    """On a network, the host key is loaded at once, so that the log shows its fingerprint."""
    loader = _Loader(key_file, server)
    if server.hub.settings.lan:
        server.reactor.callWhenRunning(loader.load)
    return server.factory(partial(Ssh, loader))


class _Loader:
    """Importing conch is slow, so it is done on a thread, where no start or move waits for it."""

    def __init__(self, key_file: Path, server: Server) -> None:
        self._key_file = key_file
        self._runtime = server.hub.runtime
        self._loading: Promise[ServerFactory] | None = None

    def load(self) -> Promise["ServerFactory"]:
        if self._loading is None or self._loading.error is not None:
            self._loading = self._runtime.offload(self._import_and_read_key)
            self._loading.then(self._report)
        return self._loading

    def _import_and_read_key(self) -> "ServerFactory":
        from kaboard_telnet.ssh_server import ServerFactory

        return ServerFactory(self._key_file)

    def _report(self, loaded: Promise["ServerFactory"]) -> None:
        if loaded.error is None:
            log.info("the fingerprint of the hub's SSH key is %s", loaded.value.fingerprint)
        else:
            log.error("SSH can't be served: %s", loaded.error)


class Ssh(TerminalHandler):
    client_closes_first = True

    def __init__(self, loader: _Loader, connection: Connection) -> None:
        server = connection.server
        terminal = Terminal(
            self._write, connection.resume, YieldingClock(server), server.limits.line_bytes
        )
        super().__init__(connection, terminal)
        self._loader = loader
        self._ssh: SshServer | None = None
        self._unread = bytearray()
        self._has_failed = False

    def open(self) -> None:
        self._loader.load().then(self._start)

    def take_in(self, data: bytes) -> None:
        self._unread += data

    def end_input(self) -> None:
        """An SSH client ends its input by a message, so one that closes its socket has gone."""
        self.connection.hang_up()

    def step(self) -> bool:
        if self.terminal.has_input or not self._unread or self._ssh is None:
            return self.terminal.step()
        data = bytes(self._unread[:_BYTES_AT_A_TIME])
        del self._unread[:_BYTES_AT_A_TIME]
        self._ssh.receive(data)
        return True

    def farewell(self, refusal: Refusal) -> bytes:
        self._has_failed = True
        if self._ssh is None:
            return _early_refusal(refusal.message)
        if self._ssh.shell is None:
            self._ssh.refuse(refusal.message)
            return b""
        return super().farewell(refusal)

    def close(self) -> None:
        super().close()
        if self._ssh is not None:
            self._ssh.finish(exit_status=int(self._has_failed))

    @property
    def busy(self) -> bool:
        return self._ssh is None or self.terminal.busy

    @property
    def is_behind(self) -> bool:
        return self.connection.is_behind or (self._ssh is not None and self._ssh.is_behind)

    def _start(self, loaded: Promise["ServerFactory"]) -> None:
        if self.link.session.closed:
            return
        if loaded.error is not None:
            self.connection.refuse(Refusal("internal", "SSH is out of order; see the host's log"))
            return
        self._ssh = loaded.value.serve(self)
        self.connection.resume()

    def _write(self, text: str) -> None:
        if self._ssh is not None:
            self._ssh.show(text)


def _early_refusal(reason: str) -> bytes:
    """A greeting and a disconnect message (RFC 4253), which need no keys and so no conch."""
    text = reason.encode()
    payload = struct.pack(
        f">BII{len(text)}sI", _DISCONNECT, _TOO_MANY_CONNECTIONS, len(text), text, 0
    )
    padding = 8 + -(len(payload) + 5) % 8
    packet = struct.pack(">IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
    return b"SSH-2.0-kaboard\r\n" + packet
