"""The processes in which the computer searches and analyses."""

import contextlib
import os
import sys
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import msgpack
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol

from kaboard.computer.jobs import FairQueue, Job
from kaboard.computer.levels import DEFAULT_SECONDS
from kaboard.core.promise import Promise
from kaboard.protocol.packing import pack

MAX_WORKERS = 8
SHORTEST_SEARCH = 0.005
OVERRUN_SECONDS = 20.0
"""How far past its time a job may run, start-up included, before its process is killed."""
_LIVE_NICENESS, _BACKGROUND_NICENESS = 10, 19
"""People's moves come first, and then the computer's."""


class JobFailed(Exception):
    pass


class _Order(NamedTuple):
    job: Job
    placed_at: float
    result: Promise[Any]


class Workers:
    """Processes start when first needed.

    When live jobs queue up, their owners take turns and all get less time. Background jobs have
    one process of their own, so that no game waits for it, and start only while none is queued.
    """

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._live = _Pool(reactor, min(cores, MAX_WORKERS), _LIVE_NICENESS, self._dispatch)
        self._background = _Pool(reactor, 1, _BACKGROUND_NICENESS, self._dispatch)

    def run(self, job: Job) -> Promise[Any]:
        order = _Order(job, self._reactor.seconds(), Promise())
        (self._background if job.background else self._live).queue.add(job.owner, order)
        self._dispatch()
        return order.result

    def stop(self) -> None:
        self._live.stop()
        self._background.stop()

    def _dispatch(self) -> None:
        live, background = self._live, self._background
        while live.queue and (worker := live.free_worker()):
            if not (order := live.queue.take()).result.done:  # else its table has moved on
                worker.start(order, self._fair_seconds(order))
        if live.queue:
            shortest = min(DEFAULT_SECONDS, *(order.job.seconds for order in live.queue.firsts()))
            share = live.size / (len(live.queue) + live.size)
            for worker in live.workers:
                worker.hurry(max(shortest * share, SHORTEST_SEARCH))
            return
        while background.queue and (worker := background.free_worker()):
            if not (order := background.queue.take()).result.done:
                worker.start(order, order.job.seconds)

    def _fair_seconds(self, order: _Order) -> float:
        """The processes are shared among the owners, and an owner's share among their jobs."""
        live, job = self._live, order.job
        running: list[Hashable] = [w.order.job.owner for w in live.workers if w.order]
        owners = len({job.owner, *running} | live.queue.owners())
        own_jobs = 1 + running.count(job.owner) + live.queue.count_of(job.owner)
        left = job.seconds - (self._reactor.seconds() - order.placed_at)
        fair = min(left, job.seconds * live.size / (owners * own_jobs))
        return float(min(max(fair, SHORTEST_SEARCH), job.seconds))


class _Pool:
    def __init__(self, reactor: Any, size: int, niceness: int, on_free: Callable[[], None]) -> None:
        self.size = size
        self.workers: list[_Worker] = []
        self.queue: FairQueue[_Order] = FairQueue()
        self._reactor = reactor
        self._niceness = niceness
        self._on_free = on_free

    def free_worker(self) -> "_Worker | None":
        self.workers = [worker for worker in self.workers if worker.alive]
        worker = next((worker for worker in self.workers if worker.order is None), None)
        if worker is None and len(self.workers) < self.size:
            worker = _Worker(self._reactor, self._on_free)
            # -P keeps a stray random.py in the host's current folder from being imported.
            command = [sys.executable, "-P", "-m", "kaboard.computer.worker", str(self._niceness)]
            self._reactor.spawnProcess(worker, sys.executable, command, env=dict(os.environ))
            self.workers.append(worker)
        return worker

    def stop(self) -> None:
        stopping, self.workers, self.size = self.workers, [], 0
        for worker in stopping:
            worker.abandon()


class _Worker(ProcessProtocol):
    transport: Any

    def __init__(self, reactor: Any, on_free: Callable[[], None]) -> None:
        self.order: _Order | None = None
        self.alive = True
        self._reactor = reactor
        self._on_free = on_free
        self._answers = msgpack.Unpacker(strict_map_key=False)
        self._began = 0.0
        self._timers: list[Any] = []

    def start(self, order: _Order, seconds: float) -> None:
        self.order, self._began = order, self._reactor.seconds()
        self._timers = [self._reactor.callLater(seconds + OVERRUN_SECONDS, self._kill)]
        work = order.job.work
        self.transport.write(pack((work.__module__, work.__name__, order.job.arguments, seconds)))
        order.result.then(lambda _: self._cut_short(order))

    def hurry(self, seconds: float) -> None:
        """Have the job answer once it has had this long in all."""
        if self.order and self._began + seconds < self._timers[-1].getTime():
            left = max(0, self._began + seconds - self._reactor.seconds())
            self._timers.append(self._reactor.callLater(left, self._cut_short, self.order))

    def abandon(self) -> None:
        self._take_order()
        self._kill()

    def outReceived(self, data: bytes) -> None:
        self._answers.feed(data)
        for result, failure in self._answers:
            self._conclude(result, failure)

    def processEnded(self, reason: object) -> None:
        self.alive = False
        self._conclude(None, "the job's process ended without an answer")

    def _conclude(self, result: object, failure: str | None) -> None:
        order = self._take_order()
        if order is not None and failure is None:
            order.result.resolve(result)
        elif order is not None:
            order.result.reject(JobFailed(failure))
        self._on_free()

    def _take_order(self) -> _Order | None:
        order, self.order = self.order, None
        for timer in self._timers:
            if timer.active():
                timer.cancel()
        return order

    def _cut_short(self, order: _Order) -> None:
        if order is self.order:
            self.transport.write(pack(None))

    def _kill(self) -> None:
        with contextlib.suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
