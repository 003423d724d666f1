"""A tournament is its `TournamentSpec` and a log of these events.

They are stored by class name, with their fields in order, so a change here needs a migration.
An *entrant* is an index into the tournament's entrants, and a *match* one into its matches.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from kaboard.core.people.accounts import Kind

Format = Literal["swiss", "round_robin", "rolling"]
Standby = Literal["paused", "withdrawn", "removed"]
Points = tuple[float, float]


class TournamentSpec(NamedTuple):
    number: int
    title: str
    game: str
    options: dict[str, Any]
    clock: str
    format: Format
    rounds: int | None
    """Of a Swiss. None leaves it to the size of the field at the start."""
    minutes: float | None
    """Of a rolling tournament."""
    games_per_match: int
    pause_seconds: float
    organiser_id: int | None
    """None if the host opened it."""
    opened_at: float


class Entered(NamedTuple):
    player_id: int | None
    """None for the computer, whose name is its level."""
    name: str
    kind: Kind


class Left(NamedTuple):
    entrant: int
    status: Standby


class Returned(NamedTuple):
    entrant: int


class Renamed(NamedTuple):
    entrant: int
    name: str


class Started(NamedTuple):
    rounds: int | None


class Paired(NamedTuple):
    """A new round."""

    pairs: tuple[tuple[int, int], ...]
    """Each has first the entrant who moves first."""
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


class Corrected(NamedTuple):
    table: int
    points: Points


class Held(NamedTuple):
    """The organiser has paused the pairing, or let it go on."""

    held: bool


class TimeRead(NamedTuple):
    seconds_left: float


class Finished(NamedTuple):
    why: str
    """Empty if it ran its course."""


TournamentEvent = (
    Entered
    | Left
    | Returned
    | Renamed
    | Started
    | Paired
    | GameOpened
    | Scored
    | Corrected
    | Held
    | TimeRead
    | Finished
)


class StoredTournament(NamedTuple):
    spec: TournamentSpec
    events: Iterable[TournamentEvent]
    changed_at: float
