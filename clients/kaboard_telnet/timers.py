"""Timers for the terminals that the hub serves.

Everyone who watches a table has a clock that ticks at the same moment. A reactor runs all the
timers that are due before it reads any socket, so a few hundred of them would hold up every move.
These timers take turns with the hub's other work instead.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from kaboard.server.connection import Server


class YieldingClock:
    """The part of Twisted's `IReactorTime` that a terminal uses."""

    def __init__(self, server: Server) -> None:
        self.seconds = server.reactor.seconds
        self._server = server

    def callLater(self, seconds: float, action: Callable[..., None], *arguments: object) -> Any:  # noqa: N802
        """With no delay, the action shows a person's own typing, so it waits for no crowd."""
        if seconds == 0:
            return self._server.reactor.callLater(0, action, *arguments)
        return _Timer(self._server, seconds, partial(action, *arguments))


class _Timer:
    def __init__(self, server: Server, seconds: float, action: Callable[[], None]) -> None:
        self._action: Callable[[], None] | None = action
        give_way = server.hub.runtime.give_way
        self._call = server.reactor.callLater(seconds, lambda: give_way().then(self._fire))

    def active(self) -> bool:
        return self._action is not None

    def cancel(self) -> None:
        self._action = None
        if self._call.active():
            self._call.cancel()

    def _fire(self, _turn: object) -> None:
        action, self._action = self._action, None
        if action is not None:
            action()
