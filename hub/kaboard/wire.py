"""msgpack-RPC: bytes to requests, and replies to bytes. It touches no socket."""

from collections.abc import Mapping, Sized
from typing import Any, Literal, NamedTuple, TypeVar

import msgpack

from kaboard.api import KaboardError

PROTOCOL = 1
REQUEST, REPLY, NOTIFICATION = 0, 1, 2

MAX_MESSAGE_BYTES = 64 * 1024
MAX_CONTAINERS = 256
"""Arrays and maps in one message. This bounds its nesting, and the memory that it unpacks to."""

_ARRAY_HEADERS = frozenset(b"\x93\x94\xdc\xdd")
_NOT_RPC = "this is no msgpack-RPC message: a request is [0, id, method, params]"

Code = Literal[
    "bad_request",
    "unknown_method",
    "unsupported_protocol",
    "not_logged_in",
    "name_taken",
    "not_found",
    "not_allowed",
    "not_your_turn",
    "illegal_move",
    "stale",
    "limit",
    "internal",
]
_Container = TypeVar("_Container", bound=Sized)


class Refusal(KaboardError):
    """The hub's answer to a request that it won't carry out."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Request(NamedTuple):
    id: int
    method: str
    params: object


class Packed(bytes):
    """A value that is msgpack already, so that it can be encoded once and sent many times."""


class MessageReader:
    """Splits a stream into messages. A `Refusal` from it means that the stream is beyond repair."""

    __slots__ = ("_buffer", "_max_bytes", "_scanned", "_scanner")

    def __init__(self, max_bytes: int = MAX_MESSAGE_BYTES) -> None:
        self._max_bytes = max_bytes
        self._buffer = bytearray()
        # An Unpacker takes 45 KB, so one exists only while there are bytes to scan.
        self._scanner: msgpack.Unpacker | None = None
        self._scanned = 0

    def feed(self, data: bytes) -> None:
        if self._scanner is None:
            self._scanner = msgpack.Unpacker(read_size=max(len(data), 1))
            self._scanned = 0
        self._scanner.feed(data)
        self._buffer += data

    def next_message(self) -> bytearray | None:
        """The bytes of the next whole message, if there is one, for `decode_request`."""
        buffer, scanner = self._buffer, self._scanner
        if scanner is None or not buffer:
            return None
        if buffer[0] not in _ARRAY_HEADERS:
            raise Refusal("bad_request", _NOT_RPC)
        try:
            scanner.skip()  # finds the end without building anything
        except msgpack.OutOfData:
            self._check_size(len(buffer))
            return None
        except msgpack.StackError:
            raise Refusal("limit", "this message is nested too deeply") from None
        except ValueError:
            raise Refusal("bad_request", _NOT_RPC) from None
        size = scanner.tell() - self._scanned
        self._check_size(size)
        self._scanned += size
        message = buffer[:size]
        del buffer[:size]
        if not buffer:
            self._scanner = None
        return message

    def lone_request(self, data: bytes) -> Request | None:
        """A short cut for the usual read, which is one short request. With None, `feed` it."""
        if self._buffer or len(data) > MAX_CONTAINERS:
            return None
        try:
            return decode_request(data)
        except Refusal:
            return None

    def _check_size(self, size: int) -> None:
        if size > self._max_bytes:
            raise Refusal("limit", f"a message may have at most {self._max_bytes} bytes")


def decode_request(message: bytes | bytearray) -> Request | None:
    """One whole message as a request, or None for a notification."""
    try:
        if len(message) <= MAX_CONTAINERS:
            value = msgpack.unpackb(message, strict_map_key=False)
        else:
            value = _unpack_counting(message)
    except (ValueError, TypeError, OverflowError):
        raise Refusal("bad_request", _NOT_RPC) from None
    if type(value) is list and len(value) == 4:
        kind, request_id, method, params = value
        if type(kind) is type(request_id) is int and kind == REQUEST:
            if type(method) is not str:  # some stock clients send the name as binary
                method = method.decode(errors="replace") if type(method) is bytes else ""
            return Request(request_id, method, params)
    if (
        type(value) is list
        and len(value) == 3
        and type(value[0]) is int
        and value[0] == NOTIFICATION
    ):
        return None
    raise Refusal("bad_request", _NOT_RPC)


def _unpack_counting(message: bytes | bytearray) -> Any:
    count = 0

    def counted(container: _Container) -> _Container:
        nonlocal count
        count += 1
        if count > MAX_CONTAINERS:
            raise Refusal("limit", f"a message may hold or nest {MAX_CONTAINERS} arrays and maps")
        return container

    # Skipping first proves that no array claims more room than the message fills.
    scanner = msgpack.Unpacker(read_size=len(message))
    scanner.feed(message)
    try:
        scanner.skip()
    except msgpack.OutOfData:
        raise Refusal("bad_request", _NOT_RPC) from None
    return msgpack.unpackb(message, strict_map_key=False, list_hook=counted, object_hook=counted)


# One Packer for all, since making one costs more than using it. Only the hub's thread does.
pack = msgpack.Packer().pack


def reply(request_id: int, result: object) -> bytes:
    if type(result) is Packed:
        return b"\x94\x01" + pack(request_id) + b"\xc0" + result
    return pack((REPLY, request_id, None, result))


def error_reply(request_id: int, refusal: Refusal) -> bytes:
    return pack((REPLY, request_id, (refusal.code, refusal.message), None))


def notification(method: str, params: object) -> bytes:
    return pack((NOTIFICATION, method, (params,)))


def notification_start(method: str) -> bytes:
    """What goes before a notification's packed parameters."""
    return notification(method, None)[:-1]


def error_notification(refusal: Refusal) -> bytes:
    return notification("error", {"code": refusal.code, "message": refusal.message})


def fields(values: Mapping[str, object]) -> bytes:
    """The keys and values of a map of up to 15 fields. Runs of them can follow a `map_header`."""
    return pack(values)[1:]


def map_header(field_count: int) -> bytes:
    return b"\xde" + field_count.to_bytes(2)
