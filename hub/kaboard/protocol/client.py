"""A client's side of the protocol, with no I/O: requests to bytes, and bytes to events.

The SDK and the terminal client each add a way to move the bytes and to wait.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Protocol

import msgpack

from kaboard.errors import KaboardError
from kaboard.protocol.errors import Refusal


class _Kind:
    """The kinds of message. `packing` has them too, but its msgspec is slow to import."""

    REQUEST, REPLY, NOTIFICATION = range(3)


OLDEST_HUB = "1.2"
"""The first release that has every method and field which our own clients use."""


class Reply(NamedTuple):
    id: int
    refusal: Refusal | None
    result: Any


class Notification(NamedTuple):
    method: str
    params: dict[str, Any]


Event = Reply | Notification | Refusal
"""A bare `Refusal` says why the hub is closing the connection."""


class NotAHub(Exception):
    """The other end sent what no hub sends."""


def check_version(hub_version: str) -> None:
    if _release(hub_version) < _release(OLDEST_HUB):
        raise KaboardError(
            f"that hub runs kaboard {hub_version}, which is too old for this program; "
            f"ask its host to upgrade it to {OLDEST_HUB} or later"
        )


class Cipher(Protocol):
    def encrypt(self, data: bytes) -> bytes: ...

    @property
    def peer_fingerprint(self) -> str: ...

    def decrypt(self, received: bytes) -> bytes:
        """Raises `OSError` if the bytes were altered on their way."""


class ClientCore:
    def __init__(self, cipher: Cipher | None = None) -> None:
        self._cipher = cipher
        self._last_id = 0
        # An Unpacker takes 45 KB, and a client inside the hub is handed whole messages.
        self._stream: msgpack.Unpacker | None = None

    @property
    def hub_fingerprint(self) -> str | None:
        """That of the hub's certificate, or None if the connection is plain."""
        return self._cipher.peer_fingerprint if self._cipher else None

    def request(self, method: str, params: Mapping[str, Any]) -> tuple[int, bytes]:
        """The id that the reply will have, and the bytes to send. None is left out of `params`."""
        self._last_id = (self._last_id + 1) % 2**32
        given = {name: value for name, value in params.items() if value is not None}
        message = msgpack.packb([_Kind.REQUEST, self._last_id, method, [given]], default=_plain)
        return self._last_id, self._cipher.encrypt(message) if self._cipher else message

    def feed(self, data: bytes) -> None:
        if self._stream is None:
            self._stream = msgpack.Unpacker()
        self._stream.feed(self._cipher.decrypt(data) if self._cipher else data)

    def events(self) -> Iterator[Event]:
        """An event for each whole message that was fed. Any not taken wait for the next call."""
        try:
            yield from map(_event, self._stream or ())
        except ValueError:
            raise NotAHub from None

    def event_in(self, message: bytes) -> Event:
        """For a transport that keeps messages whole."""
        return _event(msgpack.unpackb(message))


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:2]]


def _plain(value: Any) -> object:
    return dict(value) if isinstance(value, Mapping) else list(value)


def _event(message: Any) -> Event:
    match message:
        case [_Kind.REPLY, int(request_id), None, result]:
            return Reply(request_id, None, result)
        case [_Kind.REPLY, int(request_id), [code, str(text)], _]:
            return Reply(request_id, Refusal(code, text), None)
        case [_Kind.NOTIFICATION, "replaced" | "error", [{"message": str(text)} as params]]:
            return Refusal(params.get("code", "name_taken"), text)
        case [_Kind.NOTIFICATION, str(method), [dict(params)]]:
            return Notification(method, params)
    raise NotAHub
