"""Runs slow work in a thread, and hands its outcome back to the reactor."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from kaboard.core.promise import Promise

T = TypeVar("T")


class SideThread:
    """It does one piece of work at a time, in the order given."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._pool = ThreadPoolExecutor(1)

    def run(self, work: Callable[[], T]) -> Promise[T]:
        promise: Promise[T] = Promise()

        def hand_back(future: Future[T]) -> None:
            if future.cancelled():
                return
            if (error := future.exception()) is not None:
                self._reactor.callFromThread(promise.reject, error)
            else:
                self._reactor.callFromThread(promise.resolve, future.result())

        self._pool.submit(work).add_done_callback(hand_back)
        return promise

    def stop(self, *, finish: bool = False) -> None:
        """Wait for the work that has started, or with `finish` for all of it."""
        self._pool.shutdown(cancel_futures=not finish)
