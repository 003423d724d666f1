"""A connection's output: gathered for one write a turn, and bounded when the client won't read."""

from collections.abc import Callable
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IPullProducer
from zope.interface import implementer


@implementer(IPullProducer)
class Outbox:
    __slots__ = ("_chunks", "_on_drained", "_socket", "_transport", "stalled", "unread")

    def __init__(self, transport: Any, on_drained: Callable[[], None]) -> None:
        self._transport = transport
        self._on_drained = on_drained
        self._socket = transport.getHandle() if isinstance(transport, tcp.Connection) else None
        self._chunks: list[bytes] = []
        self.stalled = False
        """Whether Twisted holds bytes that the socket had no room for."""
        self.unread = 0
        """Bytes that have not reached the socket yet, or a little more."""

    def add(self, data: bytes) -> bool:
        """Returns whether these are the first bytes since the last `flush`."""
        self._chunks.append(data)
        self.unread += len(data)
        return len(self._chunks) == 1

    def flush(self) -> None:
        if not self._chunks:
            return
        data = b"".join(self._chunks)
        self._chunks.clear()
        if self.stalled:
            self._transport.write(data)
            return
        # Going straight to the socket saves two system calls and a turn of the reactor.
        try:
            sent = self._socket.send(data) if self._socket else 0
        except OSError:  # no room, or a broken connection that Twisted will report
            sent = 0
        self.unread = len(data) - sent
        if self.unread:
            self._transport.write(data[sent:])
            self._transport.registerProducer(self, streaming=False)
            self.stalled = True

    def release(self) -> None:
        """Flush for the last time. Twisted won't close while a producer is registered."""
        self.flush()
        if self.stalled:
            self._transport.unregisterProducer()

    def resumeProducing(self) -> None:
        """Twisted calls this once on registering, and then whenever its buffer empties."""
        if self.stalled:
            self.stalled = False
            self.unread = sum(map(len, self._chunks))
            self._transport.unregisterProducer()
            self._on_drained()

    def stopProducing(self) -> None:
        self._chunks.clear()
