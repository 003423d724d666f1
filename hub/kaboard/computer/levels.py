"""The computer's levels, and the one way to ask any of them for a move."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from kaboard.api import CHANCE, KaboardError, Position, View
from kaboard.computer.tree_search import tree_search

LEVELS = ("random", "easy", "medium", "hard")
DEFAULT_SECONDS = 0.5
MAX_SECONDS = 60


class BadLevel(KaboardError, ValueError):
    pass


@dataclass(frozen=True)
class Level:
    name: str
    seconds: float = DEFAULT_SECONDS
    """The most that it thinks about one move. Only `hard` normally needs it all."""

    @classmethod
    def parse(cls, text: str) -> "Level":
        name, colon, duration = text.strip().casefold().partition(":")
        if name not in LEVELS:
            raise BadLevel(f"{text!r:.40} is no computer level: choose {', '.join(LEVELS)}")
        seconds = parse_duration(duration) if colon else DEFAULT_SECONDS
        if seconds > MAX_SECONDS:
            raise BadLevel(f"the computer thinks for at most {MAX_SECONDS}s a move")
        return cls(name, seconds)

    def __str__(self) -> str:
        if self.seconds == DEFAULT_SECONDS:
            return self.name
        time = f"{self.seconds:g}s" if self.seconds >= 1 else f"{self.seconds * 1000:g}ms"
        return f"{self.name}:{time}"


def names_a_level(text: str) -> bool:
    return text.strip().casefold().partition(":")[0] in LEVELS


def parse_duration(text: str) -> float:
    """The seconds in `50ms` or `1.5s`."""
    match = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]{1,6})?) ?(ms|s)", text.strip().casefold())
    seconds = float(match[1]) / (1000 if match[2] == "ms" else 1) if match else 0
    if seconds < 0.001:
        raise BadLevel(f"write a time of 1ms or more, like 200ms or 2s, not {text!r:.40}")
    return seconds


def computer_move(
    position: Position, level: str = "hard", *, rng: Random | None = None, one_side: bool = False
) -> str:
    """The computer's move at a level such as `easy` or `hard:100ms`.

    It sees only the view of the seat to move. Pass a seeded `rng` to repeat its choices.
    A position can't tell whether its game is cooperative or solo, so say that with `one_side`.
    """
    chosen = Level.parse(level)
    seat = position.to_move
    if seat is None or seat == CHANCE:
        raise KaboardError("the game is over" if seat is None else "a chance move is due")
    deadline = time.monotonic() + chosen.seconds
    return move_from_view(
        type(position),
        position.view(seat),
        seat,
        chosen.name,
        lambda: time.monotonic() >= deadline,
        rng or Random(),
        one_side=one_side,
    )


def move_from_view(
    kind: type[Position],
    view: View,
    seat: int,
    level: str,
    should_stop: Callable[[], bool],
    rng: Random,
    *,
    one_side: bool = False,
) -> str:
    """Choose from a view alone, so that no search can look at what its seat can't."""
    position = kind.from_view(view, seat, rng)
    legal = position.legal()
    if level == "random" or len(legal) == 1:
        return rng.choice(legal)
    return position.search(level, should_stop, rng) or tree_search(
        lambda: kind.from_view(view, seat, rng), level, should_stop, rng, one_side=one_side
    )
