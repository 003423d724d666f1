"""What a bot is told when it has to move, and when its game is over."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypedDict

import kaboard
from kaboard import KaboardError

if TYPE_CHECKING:
    from kaboard.records.record import Replay

THINK_SECONDS = 1.0
"""For a move with no clock and no other limit."""
MAX_THINK_SECONDS = 10.0
_MOVES_TO_PLAN_FOR = 30
_RESERVE_SECONDS = 0.5
"""Kept on the clock for the trips to the referee and back."""


@dataclass(frozen=True, kw_only=True)
class Turn:
    game: str
    options: dict[str, Any]
    seat: int
    view: dict[str, Any]
    legal: list[str]
    moves: list[str] = field(default_factory=list)
    """The game so far, chance's moves included, as this seat was told it."""
    names: list[str] = field(default_factory=list)
    """The players, by seat."""
    clocks: list[float] | None = None
    """The seconds left by seat, or None where there is no clock."""
    seconds_left: float | None = None
    """This seat's clock. With none it is None on a hub, and the time for a move in the arena."""
    think_seconds: float = THINK_SECONDS
    """How long this call can safely take."""
    memory: dict[Any, Any] = field(default_factory=dict, repr=False, compare=False)
    """The bot's own, from its first turn of a game to its last."""
    rng: Random = field(default_factory=Random, repr=False, compare=False)
    """The source of the guesses in `position`."""

    @classmethod
    def from_record(cls, text: str, ply: int | None = None) -> Self:
        """The turn of the seat that is to move after `ply` moves of a record, or after them all."""
        from kaboard.records.record import replay_record  # few bots need it

        return cls(**facts_at(replay_record(text.removeprefix("\ufeff"), kaboard.load_game), ply))

    @property
    def ply(self) -> int:
        """How many moves were made."""
        return len(self.moves)

    @cached_property
    def position(self) -> "kaboard.Position":
        """A position to look ahead from. What the seat can't see is guessed at random."""
        start = kaboard.load_game(self.game).start(**self.options)
        return start.from_view(self.view, self.seat, self.rng)


class Facts(TypedDict):
    """The part of a `Turn` that is plain data, and so can be sent to another process."""

    game: str
    options: dict[str, Any]
    seat: int
    view: dict[str, Any]
    legal: list[str]
    moves: list[str]
    names: list[str]
    clocks: list[float] | None
    seconds_left: float | None
    think_seconds: float


class Ending(dict[str, Any]):
    """How a game ended. It reads as a position's result does, and as a state's does."""

    @property
    def winners(self) -> list[int]:
        return list(self["winners"])

    @property
    def reason(self) -> str:
        return str(self["reason"])

    @property
    def text(self) -> str:
        return str(self["text"])


Answer = str | Sequence[str]
Choose = Callable[[Turn], Answer | Awaitable[Answer]]


def facts_at(replay: "Replay", ply: int | None) -> Facts:
    """What the seat to move was told after so many moves of a record, chance's included."""
    length = replay.history.ply
    if ply is not None and not 0 <= ply <= length:
        raise KaboardError(f"the record has {length} moves, so there is no ply {ply}")
    history = replay.history if ply is None else replay.history.at(ply)
    position = history.position
    if (seat := position.to_move) is None or seat == kaboard.CHANCE:
        turns = [
            one.ply
            for one in replay.history.backwards()
            if one.to_move not in (None, kaboard.CHANCE)
        ]
        nearest = min(turns, key=lambda one: abs(one - history.ply), default=None)
        why = "the game is over" if seat is None else "chance is to move"
        advice = "" if nearest is None else f"; the nearest player's turn is at ply {nearest}"
        raise KaboardError(f"after {history.ply} moves {why}{advice}")
    return {
        "game": replay.game.name,
        "options": dict(replay.options),
        "seat": seat,
        "view": position.view(seat),
        "legal": position.legal(),
        "moves": [before.disclose(move, seat) for before, move in history.steps()],
        "names": replay.players,
        "clocks": None,
        "seconds_left": None,
        "think_seconds": THINK_SECONDS,
    }


def share_of_clock(seconds_left: float, increment: float) -> float:
    """A time to think that never runs a clock out, even if a turn takes many moves."""
    spare = seconds_left - _RESERVE_SECONDS
    share = min(spare / _MOVES_TO_PLAN_FOR + increment / 2, spare / 4, MAX_THINK_SECONDS)
    return max(round(share, 3), 0.001)
