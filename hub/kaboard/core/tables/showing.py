"""A position at a table, with all that anyone is shown of it."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from kaboard.api import Game, View
from kaboard.core.tables.fingerprint import fingerprint
from kaboard.records.history import History

T = TypeVar("T")


class Seal:
    """What the core needs of a wire format. This plain one serves a core that has no wire."""

    def ready(self, value: T, /) -> T:
        """Ready a value to be shown any number of times, or raise if it can't be shown."""
        return value

    def spell(self, value: object, /) -> bytes:
        """The same bytes for the same data in every run, whether or not it was readied."""
        return repr(value).encode()


class Turn(NamedTuple):
    """The position in which one of several seats that choose at once is to move."""

    history: History
    view: View
    legal: list[str]


class Showing:
    """Making one asks the game for everything, once.

    So a plugin that can't show a position fails at the move, while nothing has changed.
    """

    __slots__ = ("_by_seat", "history", "legal", "public", "turns")

    def __init__(self, history: History, game: Game, seat_count: int, seal: Seal) -> None:
        position = history.position
        self.history = history
        self.legal = seal.ready(position.legal())
        self.public = seal.ready(position.view(None)), seal.ready(history.last(None))
        self._by_seat = game.has_secrets and [
            (seal.ready(position.view(seat)), seal.ready(history.last(seat)))
            for seat in range(seat_count)
        ]
        self.turns: Mapping[int, Turn] | None = None
        """Where seats choose at once, each one's turn, in the order that their moves are played."""
        if len(choosers := history.choosers) > 1:
            self.turns = {seat: _turn(history.turn_of(seat), seat, seal) for seat in choosers}

    def view_and_last(self, seat: int | None) -> tuple[View, list[str]]:
        return self._by_seat[seat] if self._by_seat and seat is not None else self.public

    def fingerprint(self, seal: Seal) -> int:
        views = [view for view, _ in self._by_seat] if self._by_seat else [self.public[0]]
        return fingerprint(seal.spell(views))


def _turn(history: History, seat: int, seal: Seal) -> Turn:
    if history.to_move != seat:
        raise ValueError(f"choosers() has seat {seat} where to_move is {history.to_move!r}")
    return Turn(
        history, seal.ready(history.position.view(seat)), seal.ready(history.position.legal())
    )
