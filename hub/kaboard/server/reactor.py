"""All that differs from a stock Twisted. `tests/hub/server/test_reactor.py` checks each change.

Each change leans on something that Twisted does but doesn't promise, so none is made elsewhere.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from twisted.internet import tcp
from twisted.internet.error import ReactorNotRunning
from twisted.python import log as twisted_log

from kaboard.core.promise import NOW, Promise

SLICE_SECONDS = 0.002
"""How long one piece of work has the reactor before others get it."""

log = logging.getLogger(__name__)


def adapt(reactor: Any) -> None:
    """Make a reactor fit to run a hub or a terminal client. Call it before setting any timer."""
    stop = reactor.stop

    def stop_unless_stopping() -> None:
        with suppress(ReactorNotRunning):
            stop()

    # Each Ctrl-C asks for a stop, and people press it twice.
    reactor.stop = stop_unless_stopping
    # Timers follow the calendar, so setting the date back would hold them all up.
    reactor.seconds = time.monotonic
    # Twisted sets up a logging context around every read. Our log doesn't show it, and it would
    # be a twentieth of the cost of a move.
    twisted_log.callWithLogger = _call_without_logger


class TimeSlicer:
    """After each poll, runs what is due `soon`, and then one slice of the work that gives way.

    Twisted's own way, a timer for each, would add a tenth to the cost of a round trip.
    """

    def __init__(self, reactor: Any) -> None:
        self._due: list[Callable[[], None]] = []
        self._giving_way: deque[Promise[None]] = deque()
        self._slice_ends = 0.0
        self.soon = self._due.append
        self._poll, reactor.doIteration = reactor.doIteration, self._poll_and_catch_up

    def give_way(self) -> Promise[None]:
        """All long work shares one slice between two polls, and takes it in rotation."""
        if time.perf_counter() < self._slice_ends:
            return NOW
        self._giving_way.append(resumed := Promise[None]())
        return resumed

    def _poll_and_catch_up(self, timeout: float | None) -> None:
        self._poll(0 if self._due or self._giving_way else timeout)
        self._slice_ends = time.perf_counter() + SLICE_SECONDS
        self._run_what_is_due()
        if self._giving_way:
            self._slice_ends = time.perf_counter() + SLICE_SECONDS
            while self._giving_way and time.perf_counter() < self._slice_ends:
                self._giving_way.popleft().resolve(None)
            self._run_what_is_due()

    def _run_what_is_due(self) -> None:
        # Actions added meanwhile run too, so a commit and the sends that follow share one pass.
        for action in self._due:
            try:
                action()
            except Exception:
                log.exception("the hub failed")
        self._due.clear()


def limit_reads(transport: Any, most_bytes: int) -> None:
    """Have each read take no more than this, so that a connection can stop reading in time."""
    transport.bufferSize = most_bytes


def direct_send(transport: Any) -> Callable[[bytearray], int]:
    """A way past a transport's buffer, which saves two system calls and a pass of the reactor.

    Use it only while that buffer is empty. It returns how much was sent, or raises `OSError`.
    """
    if isinstance(transport, tcp.Connection):
        send: Callable[[bytearray], int] = transport.getHandle().send
        return send
    return lambda data: 0


def _call_without_logger(logger: object, func: Callable[..., Any], *args: Any, **kw: Any) -> Any:
    try:
        return func(*args, **kw)
    except Exception:
        log.exception("the hub failed")
