"""A connection's output: gathered for one write a turn, and bounded when the client won't read."""

from collections.abc import Callable
from typing import Any

from twisted.internet import tcp
from twisted.internet.interfaces import IPullProducer
from zope.interface import implementer


@implementer(IPullProducer)
class Outbox:
    __slots__ = ("_on_drained", "_socket", "_transport", "gathered", "held")

    def __init__(self, transport: Any, on_drained: Callable[[], None]) -> None:
        self._transport = transport
        self._on_drained = on_drained
        self._socket = transport.getHandle() if isinstance(transport, tcp.Connection) else None
        self.gathered = bytearray()
        """What the next `flush` sends."""
        self.held = 0
        """Bytes that Twisted holds because the socket had no room for them, or a little more."""

    def flush(self) -> None:
        data = self.gathered
        if self._socket is not None and data and not self.held:
            # Going straight to the socket saves two system calls and a turn of the reactor.
            try:  # noqa: SIM105
                del data[: self._socket.send(data)]
            except OSError:  # no room, or a broken connection that Twisted will report
                pass
        if data:
            self._transport.write(bytes(data))
            if not self.held:
                self._transport.registerProducer(self, streaming=False)
            self.held += len(data)
            data.clear()

    def release(self) -> None:
        """Flush for the last time. Twisted won't close while a producer is registered."""
        self.flush()
        if self.held:
            self._transport.unregisterProducer()

    def resumeProducing(self) -> None:
        """Twisted calls this once on registering, and then whenever its buffer empties."""
        if self.held:
            self.held = 0
            self._transport.unregisterProducer()
            self._on_drained()

    def stopProducing(self) -> None:
        self.gathered.clear()
