"""A `Framer` with one message, of a bounded size, to a WebSocket message. It touches no socket."""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import parse_qs

import h11
from wsproto import events
from wsproto.connection import ConnectionState, ConnectionType
from wsproto.frame_protocol import CloseReason
from wsproto.handshake import H11Handshake
from wsproto.utilities import RemoteProtocolError

from kaboard.protocol import framing
from kaboard.protocol.errors import Refusal
from kaboard_web.box import OVERHEAD_BYTES, Box
from kaboard_web.http import BadRequest, Request


class WebSocket:
    def __init__(self, request: Request, max_bytes: int, write: Callable[[bytes], None]) -> None:
        """Completes the handshake, or raises `BadRequest`.

        A client that gives its `key` in the query gets ours as the first message, and every message
        after that is encrypted.
        """
        self._box = _box_for(request)
        self.has_more = False
        self._reason = CloseReason.NORMAL_CLOSURE
        self._max_bytes = max_bytes
        self._write = write
        self._message = bytearray()
        handshake = H11Handshake(ConnectionType.SERVER)
        try:
            handshake.initiate_upgrade_connection(request.headers, request.target)
        except (RemoteProtocolError, h11.ProtocolError, UnicodeError):
            reason = "This address takes a WebSocket. The page is at /."
            version = ("Sec-WebSocket-Version", "13")
            raise BadRequest(HTTPStatus.BAD_REQUEST, reason, version) from None
        next(handshake.events())  # the request that is being accepted
        write(handshake.send(events.AcceptConnection()))
        assert handshake.connection is not None
        self._frames = handshake.connection  # the handshake is let go: it holds kilobytes
        if self._box is not None:
            write(self._frames.send(events.BytesMessage(self._box.public_key)))

    @property
    def is_open(self) -> bool:
        return self._frames.state is ConnectionState.OPEN

    def feed(self, data: bytes) -> None:
        self._frames.receive_data(data)
        self.has_more = True

    def next_request(self) -> framing.Request | None:
        """Handle one frame, or as much of it as has come."""
        match next(self._frames.events(), None):
            case None:
                self.has_more = False
            case events.BytesMessage() as part:
                return self._gather(part)
            case events.TextMessage():
                self._reason = CloseReason.UNSUPPORTED_DATA
                raise Refusal("bad_request", "send msgpack in binary messages, not text")
            case events.Ping() as ping:
                self._write(self._frames.send(ping.response()))
            case events.CloseConnection() as closing:  # also how wsproto reports a broken frame
                self._write(self._frames.send(events.CloseConnection(closing.code)))
        return None

    def frame(self, message: bytes) -> bytes:
        if self._box is not None:
            message = self._box.encrypt(message)
        return self._frames.send(events.BytesMessage(message)) if self.is_open else b""

    def note_refusal(self) -> None:
        """The closing will say so, unless there is a more exact reason."""
        if self._reason == CloseReason.NORMAL_CLOSURE:
            self._reason = CloseReason.POLICY_VIOLATION

    def close(self) -> None:
        if self.is_open:
            self._write(self._frames.send(events.CloseConnection(self._reason)))

    def _gather(self, part: events.BytesMessage) -> framing.Request | None:
        self._message += part.data
        if len(self._message) > self._max_bytes + (OVERHEAD_BYTES if self._box else 0):
            self._reason = CloseReason.MESSAGE_TOO_BIG
            raise Refusal("limit", f"a message may have at most {self._max_bytes} bytes")
        if not part.message_finished:
            return None
        message, self._message = self._message, bytearray()
        return framing.decode_request(self._box.decrypt(bytes(message)) if self._box else message)


def _box_for(request: Request) -> Box | None:
    keys = parse_qs(request.target.partition("?")[2], keep_blank_values=True).get("key")
    try:
        return Box(keys[0]) if keys else None
    except ValueError:
        reason = "key must be a public key for NaCl's box, as 64 hexadecimal digits."
        raise BadRequest(HTTPStatus.BAD_REQUEST, reason) from None
