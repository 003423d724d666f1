"""One game to be played, and what came of it. Both are plain values that can cross a network."""

import hashlib
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kaboard.api import Options
from kaboard_sdk.entrant import Entrant, tidy_name
from kaboard_sdk.processes.launcher import LOAD_SECONDS


class GameClock(NamedTuple):
    seconds: float
    increment: float
    """Added at the end of each turn."""


class Usage(NamedTuple):
    """What one seat did in one game."""

    answers: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    printed: str = ""
    """The end of what it printed."""


@dataclass(frozen=True, kw_only=True)
class GameJob:
    game: str
    options: Options
    players: tuple[Entrant, ...]
    """By seat."""
    luck: str
    """Seeds the opening, the deal and the dice. The two games of a pair share it."""
    seed: str
    """Seeds the players' own choices. With the players' names, it is unique in a run."""
    start: tuple[str, ...] = ()
    """Moves that are made before anything else."""
    opening: int = 0
    """How many of the players' first moves are made for them, at random."""
    load_seconds: float = LOAD_SECONDS
    clock: GameClock | None = None
    is_trial: bool = False
    """No game is played: it only finds out whether its one player loads."""

    @property
    def key(self) -> str:
        return "/".join([self.seed, *(player.name for player in self.players)])

    def seed_of(self, seat: int) -> str:
        """It is hashed, since it could otherwise spell out that of the deal."""
        return hashlib.sha256(f"{self.seed}/{seat}".encode()).hexdigest()[:16]

    def label(self, number: int) -> str:
        """A name for the game's files, such as `00007-mine-hard`."""
        names = dict.fromkeys(player.name for player in self.players)
        return "-".join([f"{number:05}", *(tidy_name(name, "_")[:24] for name in names)])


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
    scores: list[float] = field(default_factory=list)
    """By seat, if the game has points."""
    usage: list[Usage] = field(default_factory=list)
    """By seat."""


Played = tuple[GameJob, Outcome]

Runner = Callable[[Iterable[GameJob]], Generator[Outcome, None, None]]
"""Plays jobs and gives their outcomes in the same order. Closing the generator stops the play."""
