"""Runs slow work in threads, and hands each outcome back to the reactor."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from kaboard.core.promise import Promise

T = TypeVar("T")


class ThreadPool:
    """Work starts in the order given. A thread is made when it is first needed."""

    def __init__(self, reactor: Any, threads: int = 1) -> None:
        self._on_reactor = reactor.callFromThread
        self._executor = ThreadPoolExecutor(threads)

    def run(self, work: Callable[[], T]) -> Promise[T]:
        promise: Promise[T] = Promise()
        self._executor.submit(self._work, work, promise)
        return promise

    def stop(self, *, finish: bool = False) -> None:
        """Wait for the work that has started, or with `finish` for all of it."""
        self._executor.shutdown(cancel_futures=not finish)

    def _work(self, work: Callable[[], T], promise: Promise[T]) -> None:
        try:
            result = work()
        except BaseException as error:
            self._on_reactor(promise.reject, error)
        else:
            self._on_reactor(promise.resolve, result)
