"""How one part of the hub hears from another that doesn't know of it."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVarTuple

News = TypeVarTuple("News")

log = logging.getLogger(__name__)


class Signal(Generic[*News]):
    """Subscribers hear in the order that they subscribed. One that fails harms no other."""

    __slots__ = ("_subscribers",)

    def __init__(self) -> None:
        self._subscribers: list[Callable[[*News], None]] = []

    def subscribe(self, subscriber: Callable[[*News], None]) -> None:
        self._subscribers.append(subscriber)

    def publish(self, *news: *News) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(*news)
            except (Exception, SystemExit):
                log.exception("the hub failed")
