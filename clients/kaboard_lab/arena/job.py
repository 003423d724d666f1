"""One game to be played, and what came of it. Both are plain values that can cross a network."""

import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from kaboard.api import Options
from kaboard_lab.arena.entrant import Entrant

LOAD_SECONDS = 20.0


@dataclass(frozen=True, kw_only=True)
class Job:
    game: str
    options: Options
    players: tuple[Entrant, ...]
    """By seat."""
    luck: str
    """Seeds the opening, the deal and the dice. The two games of a pair share it."""
    seed: str
    """Seeds the players' own choices."""
    start: tuple[str, ...] = ()
    """Moves that are made before anything else."""
    opening: int = 0
    """How many of the players' first moves are made for them, at random."""
    load_seconds: float = LOAD_SECONDS

    def label(self, number: int) -> str:
        """A name for the game's files, such as `00007-mine-hard`."""
        names = dict.fromkeys(player.name for player in self.players)
        return "-".join([f"{number:05}", *(re.sub(r"[^\w-]", "_", name)[:24] for name in names)])


@dataclass(frozen=True, kw_only=True)
class Outcome:
    moves: list[str]
    winners: list[int]
    reason: str
    """`rules`, `endless`, or a player's fault: `load`, `error`, `exit`, `time` or `illegal`."""
    text: str
    culprit: int | None = None
    """The seat that was at fault."""
    details: str = ""
    """The culprit's traceback, and the last of what it printed."""
    branching: list[int]
    """How many legal moves there were to pick from, at each player's move."""
    turns: int
    """How many unbroken runs of moves the seats had."""
    counters: dict[str, int]


Played = tuple[Job, Outcome]

Runner = Callable[[Iterable[Job]], Generator[Outcome, None, None]]
"""Plays jobs and gives their outcomes in the same order. Closing the generator stops the play."""


class Fault(Exception):
    """Something a player did that loses the game."""

    def __init__(self, reason: str, text: str, details: str = "") -> None:
        super().__init__(reason, text, details)
        self.reason = reason
        self.text = text
        self.details = details
