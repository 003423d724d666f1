"""Runs jobs on this machine. A referee is a thread, as the thinking is done in other processes."""

import contextlib
import functools
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

from kaboard_lab.arena.job import GameJob, Outcome, Runner
from kaboard_lab.arena.referee import play
from kaboard_sdk.processes.isolation import Isolation
from kaboard_sdk.processes.launcher import Launcher

JOBS_AHEAD_PER_WORKER = 8

_T = TypeVar("_T", covariant=True)


class _Future(Protocol[_T]):
    def result(self) -> _T: ...


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextlib.contextmanager
def local_runner(workers: int, isolation: Isolation) -> Iterator[Runner]:
    """What a trial prepares for a bot, such as its compiled program, lasts for the run."""
    with contextlib.closing(Launcher(isolation)) as launcher:
        yield functools.partial(_run, launcher, workers)


def _run(
    launcher: Launcher, workers: int, jobs: Iterable[GameJob]
) -> Generator[Outcome, None, None]:
    launcher.cancelled.clear()
    referees = ThreadPoolExecutor(workers)
    try:
        futures = (referees.submit(play, job, launcher) for job in jobs)
        yield from in_order(futures, lambda: workers * JOBS_AHEAD_PER_WORKER)
    finally:
        launcher.cancelled.set()
        referees.shutdown(cancel_futures=True)


def in_order(futures: Iterable[_Future[_T]], ahead: Callable[[], int]) -> Iterator[_T]:
    """The results, with a limited number of futures started ahead.

    Taking games as they finish would favour the short ones whenever a run stops early.
    """
    waiting: deque[_Future[_T]] = deque()
    for future in futures:
        waiting.append(future)
        while len(waiting) >= ahead():
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
