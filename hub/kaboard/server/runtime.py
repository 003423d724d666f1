"""The hub's `Runtime`, on a real reactor."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from kaboard.core.promise import Promise
from kaboard.protocol.errors import Refusal
from kaboard.server.committer import Committer
from kaboard.server.reactor import Turns
from kaboard.server.side_thread import SideThread
from kaboard.server.workers import Workers

T = TypeVar("T")

HEARTBEAT_SECONDS = 1.0
FREEZE_SECONDS = 3.0
"""The hub reads the time at each heartbeat, so a gap this long means that it wasn't running."""
MAX_OFFLOADED = 200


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
    def __init__(self, reactor: Any, committer: Committer) -> None:
        self._reactor = reactor
        self.now = AwakeTime().now
        self._workers = Workers(reactor, self.now)
        self._thread = SideThread(reactor)
        self._queued_for_thread = 0
        self._alarm: Any = None
        turns = Turns(reactor)
        self.soon, self.give_way = turns.soon, turns.give_way
        self.calendar_time = time.time
        self.commit = committer.commit
        self.run, self.renew_workers = self._workers.run, self._workers.renew
        self._beat()

    def set_alarm(self, due: float, action: Callable[[], None]) -> None:
        if self._alarm is not None and self._alarm.active():
            self._alarm.cancel()
        self._alarm = self._reactor.callLater(max(0, due - self.now()), action)

    def offload(self, slow_work: Callable[[], T]) -> Promise[T]:
        if self._queued_for_thread >= MAX_OFFLOADED:
            raise Refusal("limit", "the hub is busy; try again in a minute")
        self._queued_for_thread += 1
        outcome = self._thread.run(slow_work)
        outcome.then(self._left_thread)
        return outcome

    def stop(self) -> None:
        self._workers.stop()
        self._thread.stop()

    def _left_thread(self, _outcome: object) -> None:
        self._queued_for_thread -= 1

    def _beat(self) -> None:
        self.now()
        self._reactor.callLater(HEARTBEAT_SECONDS, self._beat)
