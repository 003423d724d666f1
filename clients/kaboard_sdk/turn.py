"""What a bot is told when it has to move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from kaboard import Position, load_game


@dataclass(frozen=True, kw_only=True)
class Turn:
    game: str
    options: dict[str, Any]
    seat: int
    view: dict[str, Any]
    legal: list[str]
    seconds_left: float | None = None
    """None where there is no clock."""
    rng: Random = field(default_factory=Random, repr=False, compare=False)
    """The source of the guesses in `position`."""

    @cached_property
    def position(self) -> Position:
        """A position to look ahead from. What the seat can't see is guessed at random."""
        start = load_game(self.game).start(**self.options)
        return start.from_view(self.view, self.seat, self.rng)


Choose = Callable[[Turn], str | Sequence[str]]
