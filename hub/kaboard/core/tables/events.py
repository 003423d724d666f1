"""A table is its `TableSpec` and a log of these events.

They are stored by class name, with their fields in order, so a field can only be added last,
with a default.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kaboard.core.people.accounts import Kind
from kaboard.core.tables.terms import Terms

Reason = Literal["rules", "resign", "time", "abandoned", "agreed"]
Readings = tuple[int, ...] | None
"""Milliseconds left by seat just after the event, or None at a table with no clock."""


@dataclass(frozen=True, slots=True)
class TableSpec:
    number: int
    terms: Terms
    rules_version: int
    teams: Sequence[Sequence[int]]
    reserved: Sequence[str | None]
    """By seat, the name that it is kept for."""
    opened_at: float
    invited: Mapping[int, int] = field(default_factory=dict)
    """By kept seat, the id of the player who had that name, if anyone did."""

    def team_of(self, seat: int) -> Sequence[int]:
        return next(team for team in self.teams if seat in team)


class Seated(NamedTuple):
    seat: int
    player_id: int | None
    """None for the computer, whose name is its level."""
    name: str
    kind: Kind


class Unseated(NamedTuple):
    seat: int


class Moved(NamedTuple):
    seat: int | None
    """None for the start of the game, whose opening counts as chance's moves, and for choices
    that were made at once."""
    moves: tuple[str, ...]
    chance_moves: tuple[str, ...]
    revision: str
    clocks: Readings
    fingerprint: int | None = None
    """Of the position that it reached. The ledger fills in this and the next."""
    public: bool = False
    """Whether the game is known to have no secrets."""


class Chose(NamedTuple):
    """One of several seats that choose at once has done so. The last is followed by a `Moved`."""

    seat: int
    moves: tuple[str]
    answered: str
    """The revision that it was made for. With the next two, this makes its receipt."""
    revision: str
    ply: int
    clocks: Readings


class Undone(NamedTuple):
    ply: int
    revision: str
    clocks: Readings
    is_undo: bool = True
    """False for a step that was taken back within its turn, which is no help to anyone."""


class Hinted(NamedTuple):
    seat: int


class HandedOver(NamedTuple):
    """Someone has given up, and the computer plays on in their seat."""

    seat: int
    level: str


class ClocksRead(NamedTuple):
    clocks: Readings


class Ended(NamedTuple):
    reason: Reason
    winners: tuple[int, ...]
    text: str
    clocks: Readings
    scores: tuple[float, ...] = ()
    gave_up: tuple[int, ...] = ()
    """The seats that were handed over. Their people have lost, even if the seat has won."""


class Rated(NamedTuple):
    changes: tuple[int | None, ...]
    """By seat, in rating points. None where the rating was left as it was."""


class Closed(NamedTuple):
    why: str


Event = (
    Seated
    | Unseated
    | Moved
    | Chose
    | Undone
    | Hinted
    | HandedOver
    | ClocksRead
    | Ended
    | Rated
    | Closed
)


class StoredTable(NamedTuple):
    spec: TableSpec
    events: Iterable[Event]
    """Read from the database a little at a time, on each pass."""
    event_count: int
    changed_at: float

    def moves(self) -> list[str]:
        """The moves that stand. This needs no plugin."""
        moves: list[str] = []
        for event in self.events:
            update_moves(moves, event)
        return moves


def update_moves(moves: list[str], event: Event) -> None:
    if isinstance(event, Moved):
        moves += (*event.moves, *event.chance_moves)
    elif isinstance(event, Undone):
        del moves[event.ply :]
