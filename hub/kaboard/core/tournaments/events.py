"""A tournament is its `TournamentSpec` and a log of these events.

They are stored by class name, with their fields in order, so a field can only be added last, with
a default. They hold player ids and never names, so a rename or an erasure needn't touch them.

An *entrant* is an index into the tournament's entrants, and a *match* one into its matches.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Format = Literal["swiss", "round_robin", "rolling", "ladder"]
InactiveStatus = Literal["paused", "withdrawn", "removed"]
"""Why an entrant isn't being paired. Someone who misses a game is `paused`."""
EndReason = Literal[
    "completed", "organiser", "host", "too_few", "no_pairing", "too_long", "deserted", "failed"
]
Points = tuple[float, float]
ProjectorChoice = Literal["auto", "games"] | int
"""With `games` the projector shows no tournament. A number is a tournament's."""


class TournamentSpec(NamedTuple):
    number: int
    title: str
    """Empty if nobody gave it one. Of the whole spec, only it and `titled_by` can change."""
    titled_by: int | None
    """The player who wrote the title, unless the host did."""
    game: str
    options: dict[str, Any]
    clock: str
    format: Format
    rounds: int | None
    """How many a Swiss has. None leaves it to the number of entrants at the start."""
    minutes: float | None
    """How long a rolling tournament lasts."""
    games_per_match: int
    pause_seconds: float | None
    """None for a ladder that sets its own pace."""
    organiser_id: int | None
    """None if the host opened it."""
    opened_at: float


class Entered(NamedTuple):
    player_id: int | None
    level: str = ""
    """Set if the entrant is the computer, which has no id."""


class Left(NamedTuple):
    entrant: int
    status: InactiveStatus


class Returned(NamedTuple):
    entrant: int


class Started(NamedTuple):
    rounds: int | None
    seeding: tuple[int, ...] = ()
    """The entrants by rating, best first, and by lot among equals."""


class Paired(NamedTuple):
    """A new round."""

    pairs: tuple[tuple[int, int], ...]
    """In each pair, the entrant who moves first comes first."""
    byes: tuple[int, ...] = ()


class GameOpened(NamedTuple):
    match: int
    table: int
    deal: tuple[str, ...] = ()
    """Chance's opening moves, which the match's other game starts from too."""


class Scored(NamedTuple):
    table: int
    points: Points
    """By seat."""
    played: bool
    """False for a forfeit, and for a game that was closed with no result."""
    at: float = 0
    """Seconds since 1970."""


class Corrected(NamedTuple):
    table: int
    points: Points


class Paused(NamedTuple):
    paused: bool


class TimeRead(NamedTuple):
    seconds_left: float


class Checkpoint(NamedTuple):
    """All that a ladder remembers, as nested tuples. It replaces the log that came before it."""

    round: int
    paused: bool
    entrants: tuple[Any, ...]
    matches: tuple[Any, ...]


class Finished(NamedTuple):
    reason: EndReason


TournamentEvent = (
    Entered
    | Left
    | Returned
    | Started
    | Paired
    | GameOpened
    | Scored
    | Corrected
    | Paused
    | TimeRead
    | Checkpoint
    | Finished
)


class StoredTournament(NamedTuple):
    spec: TournamentSpec
    events: Iterable[TournamentEvent]
    changed_at: float
