"""The hub's `Runtime`, on a real reactor."""

import os
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from kaboard.core.people.accounts import Traces
from kaboard.core.promise import Promise, Task
from kaboard.core.runtime import Purged, WorkQueue
from kaboard.protocol.errors import Refusal
from kaboard.server.reactor import TimeSlicer
from kaboard.server.storage import Storage
from kaboard.server.thread_pool import ThreadPool
from kaboard.server.workers import Workers

T = TypeVar("T")

HEARTBEAT_SECONDS = 1.0
FREEZE_SECONDS = 3.0
"""The hub reads the time at each heartbeat, so a gap this long means that it wasn't running."""
MAX_WAITING, MAX_WAIT_SECONDS = 1000, 30.0
"""The limits of each queue that players can fill. Pairing is never refused."""
MAX_PASSWORD_THREADS = 8
"""A hash takes 32 MiB, and lets other threads run."""
_BUSY = "the host's computer is busy; try again in a minute"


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
    def __init__(self, reactor: Any, storage: Storage) -> None:
        self._reactor = reactor
        self.now = AwakeTime().now
        self._workers = Workers(reactor, self.now)
        self._threads: dict[WorkQueue, ThreadPool] = {
            "passwords": ThreadPool(reactor, min(os.cpu_count() or 1, MAX_PASSWORD_THREADS)),
            "pairing": ThreadPool(reactor),
            "files": ThreadPool(reactor),
        }
        self._waiting = Counter[WorkQueue]()
        self._alarm: Any = None
        slicer = TimeSlicer(reactor)
        self.soon, self.give_way = slicer.soon, slicer.give_way
        self.calendar_time = time.time
        self.commit = storage.committer.commit
        self._storage = storage
        self.run, self.renew_workers = self._workers.run, self._workers.renew
        self._beat()

    def set_alarm(self, due: float, action: Callable[[], None]) -> None:
        if self._alarm is not None and self._alarm.active():
            self._alarm.cancel()
        self._alarm = self._reactor.callLater(max(0, due - self.now()), action)

    def offload(self, slow_work: Callable[[], T], queue: WorkQueue = "files") -> Promise[T]:
        if queue == "pairing":
            return self._threads[queue].run(slow_work)
        if self._waiting[queue] >= MAX_WAITING:
            raise Refusal("limit", _BUSY)
        latest_start = time.monotonic() + MAX_WAIT_SECONDS

        def work_unless_late() -> T:
            if time.monotonic() > latest_start:
                raise Refusal("limit", _BUSY)
            return slow_work()

        self._waiting[queue] += 1
        outcome = self._threads[queue].run(work_unless_late)
        outcome.then(lambda _: self._waiting.subtract([queue]))
        return outcome

    def purge(self, traces: Traces) -> Promise[Purged]:
        return Task(self._storage.purge(traces))

    def stop(self) -> None:
        self._workers.stop()
        for threads in self._threads.values():
            threads.stop()

    def _beat(self) -> None:
        self.now()
        self._reactor.callLater(HEARTBEAT_SECONDS, self._beat)
