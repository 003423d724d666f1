"""Bytes to requests, within bounds that no client can get round. It touches no socket."""

from collections.abc import Sized
from typing import Any, NamedTuple, Protocol, TypeVar

import msgpack

from kaboard.protocol.errors import Refusal
from kaboard.protocol.packing import NOTIFICATION, REQUEST

MAX_MESSAGE_BYTES = 64 * 1024
MAX_CONTAINERS = 256
"""Arrays and maps in one message. This bounds its nesting, and the memory that it unpacks to."""

_ARRAY_HEADERS = frozenset(b"\x93\x94\xdc\xdd")
_NOT_RPC = "this is no msgpack-RPC message: a request is [0, id, method, params]"
_Container = TypeVar("_Container", bound=Sized)


class Request(NamedTuple):
    id: int
    method: str
    params: object


class Framer(Protocol):
    """How messages are marked off on a connection. After a `Refusal` it is beyond repair."""

    has_more: bool
    """False once `next_request` has nothing to look at until the next `feed`."""

    def feed(self, data: bytes) -> None: ...

    def next_request(self) -> Request | None:
        """Take one step through the input. A step may find no request."""

    def frame(self, message: bytes) -> bytes: ...


class StreamFramer:
    """Messages that follow one another with nothing between them, as on the RPC port."""

    __slots__ = ("_buffer", "_lone", "_max_bytes", "_scanned", "_scanner", "has_more")

    def __init__(self, max_bytes: int = MAX_MESSAGE_BYTES) -> None:
        self.has_more = False
        self._max_bytes = max_bytes
        self._lone: Request | None = None
        self._buffer = bytearray()
        # An Unpacker takes 45 KB, so one exists only while there are bytes to scan.
        self._scanner: msgpack.Unpacker | None = None
        self._scanned = 0

    def feed(self, data: bytes) -> None:
        # The usual read is exactly one short request, which needs no scanning.
        is_alone = not (self.has_more or self._buffer) and len(data) <= MAX_CONTAINERS
        self.has_more = True
        if is_alone:
            try:
                self._lone = decode_request(data)
                return
            except Refusal:
                pass
        if self._scanner is None:
            self._scanner = msgpack.Unpacker(read_size=max(len(data), 1))
            self._scanned = 0
        self._scanner.feed(data)
        self._buffer += data

    def next_request(self) -> Request | None:
        if (request := self._lone) is not None:
            self._lone, self.has_more = None, self._scanner is not None
            return request
        message = self._next_message()
        self.has_more = message is not None and self._scanner is not None
        return None if message is None else decode_request(message)

    def frame(self, message: bytes) -> bytes:
        return message

    def _next_message(self) -> bytearray | None:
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
