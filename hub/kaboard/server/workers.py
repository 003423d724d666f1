"""The processes in which the computer searches and analyses."""

import logging
import os
import sys
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple

from kaboard.computer.jobs import FairQueue, Job
from kaboard.computer.levels import DEFAULT_SECONDS
from kaboard.core.promise import Promise
from kaboard.protocol.packing import pack
from kaboard.server.worker_process import WorkerProcess

MAX_WORKERS = 8
SHORTEST_SEARCH = 0.005
OVERRUN_SECONDS = 20.0
"""How far past its time a job may run, start-up included, before its process is killed."""
_LIVE_NICENESS, _BACKGROUND_NICENESS = 10, 19
"""People's moves come first, and then the computer's."""


log = logging.getLogger(__name__)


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

    def __init__(
        self, reactor: Any, now: Callable[[], float], spawn: type[WorkerProcess] = WorkerProcess
    ) -> None:
        """`now` stands still while the machine sleeps, so that no job is blamed for that."""
        self._now = now
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        worker = partial(_Worker, reactor, now, spawn, self._dispatch)
        self._live = _Pool(min(cores, MAX_WORKERS), partial(worker, _LIVE_NICENESS))
        self._background = _Pool(1, partial(worker, _BACKGROUND_NICENESS))

    def run(self, job: Job) -> Promise[Any]:
        order = _Order(job, self._now(), Promise())
        (self._background if job.background else self._live).queue.add(job.owner, order)
        self._dispatch()
        return order.result

    def stop(self) -> None:
        self._live.stop()
        self._background.stop()

    def renew(self) -> None:
        """Give further jobs to new processes, which load the plugins afresh."""
        for worker in (*self._live.workers, *self._background.workers):
            worker.outdated = True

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
        left = job.seconds - (self._now() - order.placed_at)
        fair = min(left, job.seconds * live.size / (owners * own_jobs))
        return float(min(max(fair, SHORTEST_SEARCH), job.seconds))


class _Pool:
    def __init__(self, size: int, new_worker: Callable[[], "_Worker"]) -> None:
        self.size = size
        self.workers: list[_Worker] = []
        self.queue: FairQueue[_Order] = FairQueue()
        self._new_worker = new_worker

    def free_worker(self) -> "_Worker | None":
        for idle in self.workers:
            if idle.outdated and idle.alive and idle.order is None:
                idle.abandon()
        self.workers = [worker for worker in self.workers if worker.alive]
        worker = next((worker for worker in self.workers if worker.order is None), None)
        if worker is None and len(self.workers) < self.size:
            self.workers.append(worker := self._new_worker())
        return worker

    def stop(self) -> None:
        stopping, self.workers, self.size = self.workers, [], 0
        for worker in stopping:
            worker.abandon()


class _Worker:
    def __init__(
        self,
        reactor: Any,
        now: Callable[[], float],
        spawn: type[WorkerProcess],
        on_free: Callable[[], None],
        niceness: int,
    ) -> None:
        self.order: _Order | None = None
        self.alive = True
        self.outdated = False
        self._reactor = reactor
        self._now = now
        self._on_free = on_free
        self._began = self._seconds = 0.0
        self._timers: list[Any] = []
        self._process = spawn(reactor, niceness, self._conclude, self._ended)

    def start(self, order: _Order, seconds: float) -> None:
        self.order, self._began, self._seconds = order, self._now(), seconds
        work = order.job.work
        self._process.send(pack((work.__module__, work.__name__, order.job.arguments, seconds)))
        self._kill_if_overdue()
        order.result.then(lambda _: self._cut_short(order))

    def hurry(self, seconds: float) -> None:
        """Have the job answer once it has had this long in all."""
        if self.order and seconds < self._seconds:
            self._seconds = seconds
            left = max(0, self._began + seconds - self._now())
            self._timers.append(self._reactor.callLater(left, self._cut_short, self.order))

    def abandon(self) -> None:
        self._take_order()
        self.alive = False
        self._process.kill()

    def _kill_if_overdue(self) -> None:
        left = self._began + self._seconds + OVERRUN_SECONDS - self._now()
        if left > 0:
            self._timers.append(self._reactor.callLater(left, self._kill_if_overdue))
        else:
            self.alive = False
            self._process.kill()
            self._conclude(None, f"it ran {OVERRUN_SECONDS:g}s over its time, and was ended")

    def _ended(self, how: str) -> None:
        if self.alive and self.order is None:
            log.warning("an idle search process %s", how)
        self.alive = False
        self._conclude(None, f"its process {how}")

    def _conclude(self, result: object, failure: str | None) -> None:
        order = self._take_order()
        if order is not None and failure is None:
            order.result.resolve(result)
        elif order is not None:
            order.result.reject(JobFailed(failure))
        self._on_free()

    def _take_order(self) -> _Order | None:
        order, self.order = self.order, None
        timers, self._timers = self._timers, []
        for timer in timers:
            if timer.active():
                timer.cancel()
        return order

    def _cut_short(self, order: _Order) -> None:
        if order is self.order:
            self._process.send(pack(None))
