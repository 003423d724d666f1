"""A position at a table, with all that anyone is shown of it."""

from typing import Protocol, TypeVar

from kaboard.api import Game, View
from kaboard.history import History

T = TypeVar("T")


class Seal(Protocol):
    def __call__(self, value: T, /) -> T:
        """Ready a value to be shown any number of times, or raise if it can't be shown."""


class Showing:
    """Making one asks the game for everything, once.

    So a plugin that can't show a position fails at the move, while nothing has changed.
    """

    __slots__ = ("_by_seat", "history", "legal", "public")

    def __init__(self, history: History, game: Game, seat_count: int, seal: Seal) -> None:
        position = history.position
        self.history = history
        self.legal = seal(position.legal())
        self.public = seal(position.view(None)), seal(history.last(None))
        self._by_seat = game.has_secrets and [
            (seal(position.view(seat)), seal(history.last(seat))) for seat in range(seat_count)
        ]

    def view_and_last(self, seat: int | None) -> tuple[View, list[str]]:
        return self._by_seat[seat] if self._by_seat and seat is not None else self.public
