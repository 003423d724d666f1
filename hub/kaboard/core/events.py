"""A table is its `TableSpec` and a log of these events.

They are stored by class name, with their fields in order, so a change here needs a migration.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kaboard.core.clock import TimeControl

Kind = Literal["human", "bot", "computer"]
Reason = Literal["rules", "resign", "time", "abandoned"]
Readings = tuple[int, ...] | None
"""Milliseconds left by seat just after the event, or None at a table with no clock."""


@dataclass(frozen=True, slots=True)
class TableSpec:
    number: int
    game: str
    rules_version: int
    options: dict[str, Any]
    teams: Sequence[Sequence[int]]
    clock: TimeControl | None
    reserved: Sequence[str | None]
    """By seat, the name that it is kept for."""
    opened_at: float

    @property
    def terms(self) -> tuple[str, dict[str, Any], TimeControl | None]:
        return self.game, self.options, self.clock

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
    """None for the start of the game, which has only chance's moves."""
    moves: tuple[str, ...]
    chance_moves: tuple[str, ...]
    revision: str
    clocks: Readings


class Undone(NamedTuple):
    ply: int
    revision: str
    clocks: Readings


class Hinted(NamedTuple):
    seat: int


class ClocksRead(NamedTuple):
    clocks: Readings


class Ended(NamedTuple):
    reason: Reason
    winners: tuple[int, ...]
    text: str
    clocks: Readings


class Closed(NamedTuple):
    why: str


Event = Seated | Unseated | Moved | Undone | Hinted | ClocksRead | Ended | Closed


class StoredTable(NamedTuple):
    spec: TableSpec
    events: Sequence[Event]
    changed_at: float

    def moves(self) -> list[str]:
        """The moves that stand. This needs no plugin."""
        moves: list[str] = []
        for event in self.events:
            if isinstance(event, Moved):
                moves += (*event.moves, *event.chance_moves)
            elif isinstance(event, Undone):
                del moves[event.ply :]
        return moves
