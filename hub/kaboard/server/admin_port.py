"""The host's own port: on loopback, and open only to whoever can read the data folder."""

import hmac
import json
import secrets
from pathlib import Path

from kaboard.hub import Hub
from kaboard.protocol.errors import Refusal
from kaboard.protocol.framing import Request, StreamFramer
from kaboard.server.connection import Server
from kaboard.server.ports import Listener, listen
from kaboard.server.rpc import Rpc

CONNECTIONS = 16
"""Counted apart from the players', so that the host can get into a full hub."""


class _TokenFramer(StreamFramer):
    """Passes on only the requests that carry the token."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def next_request(self) -> Request | None:
        match request := super().next_request():
            case None:
                return None
            case Request(params=[{"token": str(token), **params}]) if hmac.compare_digest(
                token.encode(), self._token.encode()
            ):
                return request._replace(params=[params])
        raise Refusal("not_allowed", "this port is for kaboard admin")


def listen_for_admin(hub: Hub, reactor: object, key_file: Path) -> Listener:
    """Listen, and write the port and a fresh token to a file that only the host can read."""
    token = secrets.token_hex(16)
    factory = Server(hub, reactor, CONNECTIONS).factory(
        lambda connection: Rpc(connection, _TokenFramer(token), as_host=True)
    )
    listener = listen(reactor, factory, ["127.0.0.1"], 0, "admin")
    key_file.unlink(missing_ok=True)
    key_file.touch(mode=0o600)
    key_file.write_text(json.dumps({"port": listener.port, "token": token}))
    return listener
