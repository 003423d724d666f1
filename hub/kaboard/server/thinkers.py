"""The pool of processes in which the computer opponents search."""

import contextlib
import os
import sys
from collections import deque
from collections.abc import Callable
from typing import Any

import msgpack
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol

from kaboard.computer.levels import DEFAULT_SECONDS
from kaboard.core.promise import Promise
from kaboard.core.runtime import Question

MAX_WORKERS = 8
SHORTEST_SEARCH = 0.005
OVERRUN_SECONDS = 20.0
"""How far past its time a search may run, start-up included, before its process is killed."""


class SearchFailed(Exception):
    pass


class Thinkers:
    """Processes start when first needed. When questions queue up, all get less time."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._size = min(cores, MAX_WORKERS)
        self._workers: list[_Worker] = []
        self._queue: deque[tuple[Question, float, Promise[str]]] = deque()

    def think(self, question: Question) -> Promise[str]:
        move: Promise[str] = Promise()
        self._queue.append((question, self._reactor.seconds(), move))
        self._dispatch()
        return move

    def stop(self) -> None:
        self._size = 0
        for worker in self._workers:
            worker.abandon()

    def _dispatch(self) -> None:
        self._workers = [worker for worker in self._workers if worker.alive]
        while self._queue and self._size:
            question, asked_at, move = self._queue[0]
            if move.done:  # its table has moved on
                self._queue.popleft()
                continue
            demand = len(self._queue) + sum(worker.busy for worker in self._workers)
            share = min(1, self._size / demand)
            if (free := self._free_worker()) is None:
                shortest = min(DEFAULT_SECONDS, *(waiting.seconds for waiting, *_ in self._queue))
                for worker in self._workers:
                    worker.hurry(max(shortest * share, SHORTEST_SEARCH))
                return
            self._queue.popleft()
            left = question.seconds - (self._reactor.seconds() - asked_at)
            seconds = max(min(left, question.seconds * share), SHORTEST_SEARCH)
            free.search(question._replace(seconds=min(seconds, question.seconds)), move)

    def _free_worker(self) -> "_Worker | None":
        worker = next((worker for worker in self._workers if not worker.busy), None)
        if worker is None and len(self._workers) < self._size:
            worker = _Worker(self._reactor, self._dispatch)
            # -P keeps a stray random.py in the host's current folder from being imported.
            command = [sys.executable, "-P", "-m", "kaboard.computer.worker"]
            self._reactor.spawnProcess(worker, sys.executable, command, env=dict(os.environ))
            self._workers.append(worker)
        return worker


class _Worker(ProcessProtocol):
    transport: Any

    def __init__(self, reactor: Any, on_free: Callable[[], None]) -> None:
        self._reactor = reactor
        self._on_free = on_free
        self._answers = msgpack.Unpacker()
        self._move: Promise[str] | None = None
        self._began = 0.0
        self._timers: list[Any] = []
        self.alive = True

    @property
    def busy(self) -> bool:
        return self._move is not None

    def search(self, question: Question, move: Promise[str]) -> None:
        self._move, self._began = move, self._reactor.seconds()
        self._timers = [self._reactor.callLater(question.seconds + OVERRUN_SECONDS, self._kill)]
        self.transport.write(msgpack.packb(question))
        move.then(self._cut_short)

    def hurry(self, seconds: float) -> None:
        """Have the search answer once it has had this long in all."""
        if self._began + seconds < self._timers[-1].getTime():
            left = max(0, self._began + seconds - self._reactor.seconds())
            self._timers.append(self._reactor.callLater(left, self._cut_short, self._move))

    def abandon(self) -> None:
        self._take_move()
        self._kill()

    def outReceived(self, data: bytes) -> None:
        self._answers.feed(data)
        for move, failure in self._answers:
            self._conclude(move, failure)

    def processEnded(self, reason: object) -> None:
        self.alive = False
        self._conclude(None, "the search's process ended without an answer")

    def _conclude(self, answer: object, failure: str | None) -> None:
        move = self._take_move()
        if move is not None and isinstance(answer, str):
            move.resolve(answer)
        elif move is not None:
            move.reject(SearchFailed(failure or f"the search answered {answer!r:.40}"))
        self._on_free()

    def _take_move(self) -> Promise[str] | None:
        move, self._move = self._move, None
        for timer in self._timers:
            if timer.active():
                timer.cancel()
        return move

    def _cut_short(self, move: Promise[str]) -> None:
        if move is self._move:
            self.transport.write(msgpack.packb(None))

    def _kill(self) -> None:
        with contextlib.suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
