"""The limits that every connection lives under, whatever it speaks.

Each connection has a *handler* for what it speaks, such as RPC or telnet. The connection feeds it
one message at a time, for a short slice of time, so that no client can hold up the others.

Its *activity* is `waiting` until input arrives or the handler calls `resume`. It is then `working`
until the input is used up, the handler is busy or the client stops reading. If its slice or its
allowance of requests runs out first, it is `queued` for another slice.

Its *phase* is `open` at first. It is `half_closed` while the last requests of a client that has
sent everything are answered, and `closing` once nothing more is to be handled or written.
"""

import contextlib
import logging
import socket
import ssl
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.protocol import Factory, Protocol
from zope.interface import implementer

from kaboard.core.throttles import Pace
from kaboard.hub import Hub
from kaboard.protocol.errors import Refusal
from kaboard.server.outbox import Outbox
from kaboard.server.reactor import SLICE_SECONDS, limit_reads
from kaboard.system.sockets import tune_for_play
from kaboard.system.tls import HANDSHAKE, Tls

READ_BYTES = 16 * 1024
READ_AHEAD_BYTES = 32 * 1024
"""Past this much input that can't be handled yet, the socket isn't read."""
GOODBYE_SECONDS = 5.0
_OVERFLOW = 20
"""How many may stay connected to a full hub for long enough to read why they can't come in."""
_SEND_BUFFER_BYTES = 128 * 1024
"""Bounds what the kernel holds for a client that doesn't read."""

Phase = Literal["open", "half_closed", "closing"]
Activity = Literal["waiting", "working", "queued"]

log = logging.getLogger(__name__)


class Handler(ABC):
    """What a connection speaks. It calls `resume` whenever it stops being `busy` or is `idle`."""

    __slots__ = ()
    client_closes_first = False
    """Whether `close` tells the client to go. ssh drops our last words if we close before it."""

    @abstractmethod
    def take_in(self, data: bytes) -> None:
        """Buffer input. A `Refusal`, here or from `step`, ends the connection."""

    @abstractmethod
    def step(self) -> bool:
        """Handle one line or message, if there is a whole one. Returns whether more may be left."""

    @abstractmethod
    def farewell(self, refusal: Refusal) -> bytes:
        """How to tell this client why it is being closed."""

    @abstractmethod
    def close(self) -> None:
        """The last chance to write. It may be called again."""

    @property
    @abstractmethod
    def logged_in(self) -> bool: ...

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether `step` has to wait."""

    @property
    def idle(self) -> bool:
        """Whether all that was handled has been answered, so that a half-closed client is done."""
        return not self.busy

    def open(self) -> None:  # noqa: B027
        """The connection was admitted."""

    def end_input(self) -> None:  # noqa: B027
        """The client will send nothing more."""

    def caught_up(self) -> None:  # noqa: B027
        """The client was behind in reading, and no longer is."""


class Server:
    """What every port shares: the hub, the reactor, and the count of connections."""

    def __init__(self, hub: Hub, reactor: Any, capacity: int | None = None) -> None:
        self.hub = hub
        self.reactor = reactor
        self.limits = hub.settings.limits
        self.capacity = self.limits.connections if capacity is None else capacity
        self.connections: set[Connection] = set()

    def factory(
        self, make_handler: Callable[["Connection"], Handler], tls: ssl.SSLContext | None = None
    ) -> Factory:
        """With `tls`, each client chooses by its first byte whether to be encrypted."""
        factory: Factory = Factory.forProtocol(partial(Connection, self, make_handler, tls))
        factory.noisy = False
        return factory


@implementer(IHalfCloseableProtocol)
class Connection(Protocol):
    """Admission, the time to say hello, paced reading, bounded output and half-closing."""

    transport: Any

    def __init__(
        self,
        server: Server,
        make_handler: Callable[["Connection"], Handler],
        tls: ssl.SSLContext | None = None,
    ) -> None:
        self.server = server
        self._tls_on_offer = tls
        """None once the client has chosen."""
        self._make_handler = make_handler
        self._soon = server.hub.runtime.soon
        self._phase: Phase = "open"
        self._activity: Activity = "waiting"
        self._backlog = 0
        """Bytes taken in since the handler last had nothing left."""
        self._deadline: Any = None

    @property
    def is_behind(self) -> bool:
        return self._outbox.stalled

    @property
    def is_encrypted(self) -> bool:
        return self._outbox.tls is not None

    def write(self, data: bytes) -> None:
        if self._phase == "closing":
            return
        outbox = self._outbox
        if not outbox.gathered:
            self._soon(outbox.flush)
        outbox.gathered += data
        if outbox.stalled and outbox.overdue > self.server.limits.unread_bytes:
            self.drop_for_not_reading()

    def drop_for_not_reading(self) -> None:
        if self._phase != "closing":
            log.info("dropped %s, which was not reading", self.address)
            self._phase = "closing"
            self._soon(self.transport.abortConnection)

    def resume(self) -> None:
        if (self._backlog or self._phase == "half_closed") and self._activity == "waiting":
            self._queue_slice(0)

    def refuse(self, refusal: Refusal) -> None:
        self.write(self.handler.farewell(refusal))
        self.hang_up()

    def hang_up(self) -> None:
        """Close once the output has gone, or after a short wait if the client won't take it."""
        if self._phase == "closing":
            return
        self.handler.close()
        before, self._phase = self._phase, "closing"
        self._outbox.release()
        self._set_deadline(GOODBYE_SECONDS, self.transport.abortConnection)
        if before == "half_closed":
            self.transport.loseConnection()
        elif before == "open" and not self.handler.client_closes_first:
            # Closing with input unread sends a reset, which can destroy our last words.
            self.transport.loseWriteConnection()

    def connectionMade(self) -> None:
        server = self.server
        self.address = str(self.transport.getPeer().host).removeprefix("::ffff:")
        self._outbox = Outbox(self.transport, self._caught_up)
        self._pace = Pace(server.limits.requests_per_second, server.hub.runtime.now)
        self.handler = self._make_handler(self)
        limit_reads(self.transport, READ_BYTES)
        _tune(self.transport.getHandle())
        if len(server.connections) >= server.capacity:
            self._turn_away()
            return
        server.connections.add(self)
        self._set_deadline(server.limits.hello_seconds, self._check_hello)
        self.handler.open()

    def dataReceived(self, data: bytes) -> None:
        # Reading every socket first and working afterwards is kinder to the CPU's caches.
        self._soon(partial(self._receive, data))

    def readConnectionLost(self) -> None:
        if self._phase == "closing":
            self.transport.loseConnection()
        else:
            self._phase = "half_closed"
            self.handler.end_input()
            self.resume()

    def writeConnectionLost(self) -> None:
        self.transport.resumeProducing()  # to see the client close its side

    def connectionLost(self, reason: object = None) -> None:
        self._phase = "closing"
        self.handler.close()
        self._set_deadline(None)
        self.server.connections.discard(self)

    def _turn_away(self) -> None:
        server, refusal = self.server, Refusal("limit", "the room is full; try again later")
        if (
            self.handler.client_closes_first
            and len(server.connections) < server.capacity + _OVERFLOW
        ):
            server.connections.add(self)
            self.refuse(refusal)
            return
        self.write(self.handler.farewell(refusal))
        self._outbox.release()
        self._phase = "closing"
        self.transport.loseConnection()

    def _receive(self, data: bytes) -> None:
        if self._phase == "closing":
            return
        if self._tls_on_offer is not None:
            self._outbox.tls = Tls(self._tls_on_offer) if data[0] == HANDSHAKE else None
            self._tls_on_offer = None
        if (tls := self._outbox.tls) is not None and not (data := self._decrypt(tls, data)):
            return
        self._backlog += len(data)
        try:
            self.handler.take_in(data)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        if self._backlog > READ_AHEAD_BYTES:
            self.transport.pauseProducing()
        if self._activity == "waiting":
            self._run_slice()

    def _decrypt(self, tls: Tls, received: bytes) -> bytes:
        try:
            data = tls.decrypt(received)
        except OSError:
            self.hang_up()
            return b""
        if tls.has_output:
            self._outbox.flush()
        return data

    def _queue_slice(self, seconds: float) -> None:
        self._activity = "queued"
        self.server.reactor.callLater(seconds, self._run_slice)

    def _run_slice(self) -> None:
        self._activity, pause = "working", None
        try:
            pause = self._work()
        except Refusal as refusal:
            self.refuse(refusal)
        finally:
            self._activity = "waiting"
        if pause is not None:
            self._queue_slice(pause)
        elif self._phase == "half_closed" and not self._backlog and self.handler.idle:
            self.hang_up()

    def _work(self) -> float | None:
        """Returns the seconds until the next slice, or None if `resume` or new input starts it."""
        outbox, slice_ends = self._outbox, time.perf_counter() + SLICE_SECONDS
        while not (self._phase == "closing" or outbox.stalled or self.handler.busy):
            more, pause = self.handler.step(), self._pace.count()
            if not more:
                if self._backlog > READ_AHEAD_BYTES:
                    self.transport.resumeProducing()
                self._backlog = 0
            if pause or not more:
                return pause or None
            if len(outbox.gathered) > READ_AHEAD_BYTES:
                outbox.flush()
            if time.perf_counter() > slice_ends:
                return 0
        return None

    def _caught_up(self) -> None:
        self.handler.caught_up()
        self.resume()

    def _check_hello(self) -> None:
        self._deadline = None
        if not self.handler.logged_in:
            seconds = self.server.limits.hello_seconds
            self.refuse(Refusal("limit", f"no name was given within {seconds:g} seconds"))

    def _set_deadline(self, seconds: float | None, action: Any = None) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None if seconds is None else self.server.reactor.callLater(seconds, action)


def _tune(handle: socket.socket) -> None:
    with contextlib.suppress(OSError):  # it may have been reset already
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        # Or the byte that a telnet client's Synch marks as urgent would be taken out of the stream.
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
        tune_for_play(handle, quiet_seconds=60, gap_seconds=10, probes=6)
