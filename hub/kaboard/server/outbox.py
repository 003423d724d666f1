"""A connection's output: sent in one write after each poll, and bounded if it isn't read."""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IPullProducer
from zope.interface import implementer

from kaboard.server.reactor import direct_send
from kaboard.system.tls import Tls


@implementer(IPullProducer)
class Outbox:
    __slots__ = ("_on_drained", "_send", "_transport", "gathered", "overdue", "stalled", "tls")

    def __init__(self, transport: Any, on_drained: Callable[[], None]) -> None:
        self._transport = transport
        self._on_drained = on_drained
        self._send = direct_send(transport)
        self.gathered = bytearray()
        """What the next `flush` sends."""
        self.stalled = False
        """Whether Twisted holds bytes that the socket had no room for."""
        self.overdue = 0
        """Bytes flushed since it stalled. One long answer or burst is no sign of not reading."""
        self.tls: Tls | None = None

    def flush(self) -> None:
        if self.tls is not None:
            self.gathered[:] = self.tls.encrypt(self.gathered)
        self._send_gathered()

    def release(self) -> None:
        """Flush for the last time. Twisted won't close while a producer is registered."""
        if self.tls is not None:
            self.gathered[:] = self.tls.encrypt(self.gathered) + self.tls.close()
        self._send_gathered()
        if self.stalled:
            self._transport.unregisterProducer()

    def resumeProducing(self) -> None:
        """Twisted calls this once on registering, and then whenever its buffer empties."""
        if self.stalled:
            self.stalled, self.overdue = False, 0
            self._transport.unregisterProducer()
            self._on_drained()

    def stopProducing(self) -> None:
        self.gathered.clear()

    def _send_gathered(self) -> None:
        data = self.gathered
        if data and not self.stalled:
            try:  # noqa: SIM105
                del data[: self._send(data)]
            except OSError:  # no room, or a broken connection that Twisted will report
                pass
        if data:
            self._transport.write(bytes(data))
            if self.stalled:
                self.overdue += len(data)
            else:
                self._transport.registerProducer(self, streaming=False)
                self.stalled = True
            data.clear()
