"""A position under inspection, and the ways in which the checks look at one."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeVar

import msgpack

from kaboard.api import CHANCE, Game, IllegalMove, Options, Position, View
from kaboard.api.game import seat_count
from kaboard.records.history import History

MOVES_TRIED = 6
"""How many of a position's moves a check tries. Some games have hundreds."""

T = TypeVar("T")


class Fault(Exception):
    """A broken promise. The message is a sentence for the game's author."""


@dataclass(frozen=True)
class Moment:
    game: Game
    options: Options
    history: History
    rng: Random

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def seats(self) -> range:
        return range(seat_count(self.game, self.options))

    @property
    def viewers(self) -> list[int | None]:
        return [*self.seats, None]

    @property
    def names(self) -> list[str]:
        return [f"player{seat}" for seat in self.seats]

    def some(self, things: list[T], most: int = MOVES_TRIED) -> list[T]:
        return self.rng.sample(things, min(most, len(things)))

    def some_moves(self) -> list[str]:
        """A few moves that can be made here, by a player or by chance."""
        if self.position.to_move == CHANCE:
            return [self.position.draw(self.rng) for _ in range(MOVES_TRIED)]
        return self.some(self.position.legal())

    def guess(self, seat: int | None) -> Position:
        """The position as a bot in that seat would rebuild it."""
        return type(self.position).from_view(sent_view(self.position, seat), seat, self.rng)

    def snapshot(self, position: Position) -> "Snapshot":
        views = [sent_view(position, seat) for seat in self.viewers]
        return Snapshot(position.to_move, sorted(position.legal()), position.result, views)


Check = Callable[[Moment], None]


class Snapshot(NamedTuple):
    """All that can be seen of a position, copied."""

    to_move: int | None
    legal: list[str]
    result: object
    views: list[View]


def sent_view(position: Position, seat: int | None) -> View:
    """A view as it arrives at the other end of the wire."""
    view: View = msgpack.unpackb(msgpack.packb(position.view(seat)))
    return view


def random_move(position: Position, rng: Random) -> str:
    return position.draw(rng) if position.to_move == CHANCE else rng.choice(position.legal())


def refusal(position: Position, move: str) -> str | None:
    """Why a move is refused, or None if it plays."""
    try:
        position.play(move)
    except IllegalMove as error:
        return str(error)
    return None


def who(seat: int | None) -> str:
    return "a watcher" if seat is None else f"seat {seat}"


def difference(one: Any, other: Any, path: str) -> str:
    """The first place where two unequal values differ, such as `view['pot'] is 2 or 3`."""
    if hasattr(one, "__dataclass_fields__") and type(one) is type(other):
        pairs = [
            (f".{it}", getattr(one, it), getattr(other, it)) for it in one.__dataclass_fields__
        ]
    elif isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        pairs = [(f"[{key!r}]", one[key], other[key]) for key in one]
    elif isinstance(one, list | tuple) and type(one) is type(other) and len(one) == len(other):
        pairs = [(f"[{index}]", one[index], other[index]) for index in range(len(one))]
    else:
        pairs = []
    for step, left, right in pairs:
        if left != right:
            return difference(left, right, path + step)
    return f"{path} is {one!r:.100} in one and {other!r:.100} in the other"
