"""The limits that every connection lives under, whatever it speaks."""

import contextlib
import logging
import socket
import time
from functools import partial
from typing import Any

from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.protocol import Protocol
from zope.interface import implementer

from kaboard.core.rates import Pace
from kaboard.server.gate import Gate
from kaboard.server.outbox import Outbox
from kaboard.sockets import tune_for_play
from kaboard.wire import Refusal

TURN_SECONDS = 0.002
"""How long one connection's input is worked on before the others get their turn."""
READ_BYTES = 16 * 1024
READ_AHEAD_BYTES = 32 * 1024
"""Past this much input that can't be handled yet, the socket isn't read."""
GOODBYE_SECONDS = 5.0
_SEND_BUFFER_BYTES = 128 * 1024
"""Bounds what the kernel holds for a client that doesn't read."""

log = logging.getLogger(__name__)


@implementer(IHalfCloseableProtocol)
class Connection(Protocol):
    """Admission, the time to say hello, paced reading, bounded output and half-closing.

    A subclass buffers bytes in `take_in`, and handles them one line or message at a time in
    `handle_next`. It calls `resume` whenever it stops being `busy` or becomes `idle`.
    """

    transport: Any

    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self._soon = gate.hub.runtime.soon
        self.address = ""
        self.closing = False
        self._input_ended = self._reading_paused = self._working = self._left = False
        self._backlog = 0
        """Bytes taken in since `handle_next` last ran dry."""
        self._next_turn: Any = None
        self._deadline: Any = None

    def opened(self) -> None:
        """The connection was admitted."""

    def closed(self) -> None:
        """The connection is over, as far as the hub is concerned. Called once."""

    def handle(self, data: bytes) -> bool:
        """Handle one read without buffering it, if it is exactly one message that needn't wait."""
        return False

    def take_in(self, data: bytes) -> None:
        raise NotImplementedError

    def handle_next(self) -> bool:
        """Handle one line or message, if a whole one is buffered. A `Refusal` ends it all."""
        raise NotImplementedError

    def farewell(self, refusal: Refusal) -> bytes:
        """How to tell this client why it is being closed."""
        raise NotImplementedError

    @property
    def logged_in(self) -> bool:
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        """Whether `handle_next` has to wait."""
        raise NotImplementedError

    @property
    def idle(self) -> bool:
        """Whether all that was handled has been answered, so that a half-closed client is done."""
        return not self.busy

    def write(self, data: bytes) -> None:
        if self.closing:
            return
        outbox = self._outbox
        if not outbox.gathered:
            self._soon(outbox.flush)
        outbox.gathered += data
        if outbox.overdue > self.gate.limits.unread_bytes:
            log.info("dropped %s, which was not reading", self.address)
            self.closing = True
            self._soon(self.transport.abortConnection)

    def resume(self) -> None:
        if (self._backlog or self._input_ended) and self._next_turn is None and not self._working:
            self._next_turn = self.gate.reactor.callLater(0, self._take_turn)

    def refuse(self, refusal: Refusal) -> None:
        self.write(self.farewell(refusal))
        self.hang_up()

    def hang_up(self) -> None:
        """Close once the output has gone, or after a short wait if the client won't take it."""
        if not self.closing:
            self.closing = True
            self._leave()
            self._outbox.release()
            self._set_deadline(GOODBYE_SECONDS, self.transport.abortConnection)
            if self._input_ended:
                self.transport.loseConnection()
            else:
                # Closing with input unread sends a reset, which can destroy our last words.
                self.transport.loseWriteConnection()

    def connectionMade(self) -> None:
        gate = self.gate
        self.address = str(self.transport.getPeer().host).removeprefix("::ffff:")
        self._outbox = Outbox(self.transport, self.resume)
        self._pace = Pace(gate.limits.requests_per_second, gate.hub.runtime.now)
        self.transport.bufferSize = READ_BYTES
        _tune(self.transport.getHandle())
        if gate.is_full:
            self.write(self.farewell(Refusal("limit", "this hub is full; try again later")))
            self._outbox.release()
            self.closing = True
            self.transport.loseConnection()
            return
        gate.connections.add(self)
        self._set_deadline(gate.limits.hello_seconds, self._check_hello)
        self.opened()

    def dataReceived(self, data: bytes) -> None:
        # Reading every socket first and working afterwards is kinder to the CPU's caches.
        self._soon(partial(self._receive, data))

    def readConnectionLost(self) -> None:
        self._input_ended = True
        if self.closing:
            self.transport.loseConnection()
        self.resume()

    def writeConnectionLost(self) -> None:
        self._read_on()

    def connectionLost(self, reason: object = None) -> None:
        self.closing = True
        self._leave()
        self._set_deadline(None)
        self.gate.connections.discard(self)

    def _receive(self, data: bytes) -> None:
        if self.closing:
            return
        if not (self._backlog or self._next_turn or self._outbox.stalled) and self.handle(data):
            if pause := self._pace.count():
                self._next_turn = self.gate.reactor.callLater(pause, self._take_turn)
            return
        self._backlog += len(data)
        try:
            self.take_in(data)
        except Refusal as refusal:
            self.refuse(refusal)
        if self._next_turn is None:
            self._work()
        if self._backlog > READ_AHEAD_BYTES and not self._reading_paused and not self.closing:
            self._reading_paused = True
            self.transport.pauseProducing()

    def _take_turn(self) -> None:
        self._next_turn = None
        self._work()

    def _work(self) -> None:
        self._working = True
        try:
            pause = self._handle_some()
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            if pause is not None:
                self._next_turn = self.gate.reactor.callLater(pause, self._take_turn)
            elif self._input_ended and not self._backlog and self.idle:
                self.hang_up()
        finally:
            self._working = False

    def _handle_some(self) -> float | None:
        """Returns the seconds until the next turn, or None if `resume` or new input starts it."""
        outbox = self._outbox
        turn_ends = time.perf_counter() + TURN_SECONDS
        while not (self.closing or self.busy or outbox.stalled):
            if not self.handle_next():
                self._backlog = 0
                self._read_on()
                break
            if len(outbox.gathered) > READ_AHEAD_BYTES:
                outbox.flush()
            if pause := self._pace.count():
                return pause
            if time.perf_counter() > turn_ends:
                return 0
        return None

    def _read_on(self) -> None:
        if self._reading_paused:
            self._reading_paused = False
            self.transport.resumeProducing()

    def _check_hello(self) -> None:
        self._deadline = None
        if not self.logged_in:
            seconds = self.gate.limits.hello_seconds
            self.refuse(Refusal("limit", f"no name was given within {seconds:g} seconds"))

    def _leave(self) -> None:
        if self in self.gate.connections and not self._left:
            self._left = True
            self.closed()

    def _set_deadline(self, seconds: float | None, action: Any = None) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None if seconds is None else self.gate.reactor.callLater(seconds, action)


def _tune(handle: socket.socket) -> None:
    with contextlib.suppress(OSError):  # it may have been reset already
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        tune_for_play(handle, quiet_seconds=60, gap_seconds=10, probes=6)
