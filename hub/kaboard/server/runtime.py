"""The hub's `Runtime`, on a real reactor."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from kaboard.core.promise import Promise
from kaboard.server.committer import Committer
from kaboard.server.thinkers import Thinkers
from kaboard.server.threads import Threads
from kaboard.store.writer import Writer
from kaboard.wire import Refusal

T = TypeVar("T")

FREEZE_SECONDS = 3.0
"""The hub reads the time many times a second, so a longer gap means that it wasn't running."""
MAX_QUEUED_HASHES = 200

log = logging.getLogger(__name__)


class AwakeTime:
    """Time that leaves out a closed laptop or a stopped process, on any system."""

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._latest = monotonic()
        self._asleep = 0.0

    def now(self) -> float:
        reading = self._monotonic()
        if reading - self._latest > FREEZE_SECONDS:
            self._asleep += reading - self._latest
        self._latest = reading
        return reading - self._asleep


class ReactorRuntime:
    def __init__(self, reactor: Any, writer: Writer) -> None:
        self._reactor = reactor
        self._committer = Committer(reactor, writer)
        self._thinkers = Thinkers(reactor)
        self._hashers = Threads(reactor, 1)
        self._queued_hashes = 0
        self._soon: list[Callable[[], None]] = []
        self.soon = self._soon.append
        # What is due soon runs after each poll. A timer for it would be a tenth of a round trip.
        self._poll, reactor.doIteration = reactor.doIteration, self._poll_and_catch_up
        self.now = AwakeTime().now
        self.calendar_time = time.time
        self.commit = self._committer.commit
        self.think = self._thinkers.think

    def sleep(self, seconds: float) -> Promise[None]:
        woken: Promise[None] = Promise()
        self._reactor.callLater(seconds, woken.resolve, None)
        return woken

    def offload(self, slow_work: Callable[[], T]) -> Promise[T]:
        if self._queued_hashes >= MAX_QUEUED_HASHES:
            raise Refusal("limit", "the hub is busy checking passwords; try again in a minute")
        self._queued_hashes += 1
        outcome = self._hashers.run(slow_work)
        outcome.then(self._hashed)
        return outcome

    def stop(self) -> None:
        self._thinkers.stop()
        self._hashers.stop()
        self._committer.stop()

    def _hashed(self, _outcome: object) -> None:
        self._queued_hashes -= 1

    def _poll_and_catch_up(self, timeout: float | None) -> None:
        self._poll(0 if self._soon else timeout)
        # Actions added meanwhile run too, so a commit and the sends that follow share one turn.
        for action in self._soon:
            try:
                action()
            except Exception:
                log.exception("the hub failed")
        self._soon.clear()
