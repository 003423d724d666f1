"""The host's own port: on loopback, and open only to whoever can read the data folder."""

import hmac
import json
import secrets
from pathlib import Path

from kaboard import wire
from kaboard.methods import admin
from kaboard.methods.hub import Hub
from kaboard.methods.session import Session
from kaboard.server.gate import Gate
from kaboard.server.ports import Listener, listen
from kaboard.server.rpc import RpcConnection
from kaboard.wire import Refusal

CONNECTIONS = 16
"""Counted apart from the players', so that the host can get into a full hub."""


class _AdminConnection(RpcConnection):
    def __init__(self, gate: Gate, token: str) -> None:
        super().__init__(gate)
        self._token = token

    def open_session(self) -> Session:
        return self.gate.hub.open_session(self, admin.METHODS)

    def handle(self, data: bytes) -> bool:
        return False  # so that every request passes through `receive`

    def receive(self, message: bytearray) -> None:
        match request := wire.decode_request(message):
            case wire.Request(params=[{"token": str(token), **params}]) if hmac.compare_digest(
                token.encode(), self._token.encode()
            ):
                self.session.submit(request._replace(params=[params]))
            case _:
                raise Refusal("not_allowed", "this port is for kaboard admin")


def listen_for_admin(hub: Hub, reactor: object, key_file: Path) -> Listener:
    """Listen, and write the port and a fresh token to a file that only the host can read."""
    token = secrets.token_hex(16)
    factory = Gate(hub, reactor, CONNECTIONS).factory(lambda gate: _AdminConnection(gate, token))
    listener = listen(reactor, factory, ["127.0.0.1"], 0, "admin")
    key_file.unlink(missing_ok=True)
    key_file.touch(mode=0o600)
    key_file.write_text(json.dumps({"port": listener.port, "token": token}))
    return listener
