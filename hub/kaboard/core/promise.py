"""A result that comes later, and a way to `await` it.

Twisted's Deferred does this too, but would tie the rules of the hub to Twisted, and costs several
times as much on the path of every move.
"""

import logging
from collections.abc import Callable, Coroutine, Generator
from typing import Any, Generic, TypeVar

T = TypeVar("T")

log = logging.getLogger(__name__)


class Promise(Generic[T]):
    __slots__ = ("_callbacks", "done", "error", "value")
    value: T

    def __init__(self) -> None:
        self.done = False
        self.error: BaseException | None = None
        self._callbacks: list[Callable[[Promise[T]], None]] = []

    def resolve(self, value: T) -> None:
        if not self.done:
            self.value = value
            self._finish()

    def reject(self, error: BaseException) -> None:
        if not self.done:
            self.error = error
            self._finish()

    def then(self, callback: Callable[["Promise[T]"], None]) -> None:
        if self.done:
            callback(self)
        else:
            self._callbacks.append(callback)

    def __await__(self) -> Generator["Promise[T]", None, T]:
        if not self.done:
            yield self
        if self.error is not None:
            raise self.error
        return self.value

    def _finish(self) -> None:
        self.done = True
        for callback in self._callbacks:
            try:
                callback(self)
            except (Exception, SystemExit):  # the others may be replies to other people
                log.exception("the hub failed")
        self._callbacks.clear()


class Task(Promise[T]):
    """Runs a coroutine that awaits promises. It starts at once."""

    __slots__ = ("_coroutine",)

    def __init__(self, coroutine: Coroutine[Any, None, T]) -> None:
        super().__init__()
        self._coroutine = coroutine
        self._advance(None)

    def _advance(self, _awaited: object) -> None:
        try:
            awaited = self._coroutine.send(None)
        except StopIteration as stop:
            self.resolve(stop.value)
        except (Exception, SystemExit) as error:
            self.reject(error)
        else:
            awaited.then(self._advance)


def resolved(value: T) -> Promise[T]:
    promise: Promise[T] = Promise()
    promise.resolve(value)
    return promise


NOW = resolved(None)
"""For when there is nothing to wait for."""


def in_background(coroutine: Coroutine[Any, None, object]) -> None:
    """Run a coroutine that nobody awaits. Its failure is logged."""

    def report(task: Promise[object]) -> None:
        if task.error is not None:
            log.error("the hub failed", exc_info=task.error)

    Task(coroutine).then(report)
