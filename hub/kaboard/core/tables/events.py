"""A table is its `TableSpec` and a log of these events.

Events hold facts and player ids, never a person's name or a sentence of the hub's. So a rename or
an erasure reaches every game, and `endings.py` can choose its words on the way out.

They are stored by class name, with their fields in order, so a field can only be added last,
with a default.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kaboard.core.people.accounts import Kind
from kaboard.core.tables.terms import Terms

Forfeit = Literal["resign", "time", "abandoned"]
Reason = Literal["rules", "agreed", Forfeit]
CloseReason = Literal[
    "everyone_left", "expired", "declined", "cannot_come", "host", "banned", "deserted",
    "tournament_ended", "no_show", "bot_left",
]  # fmt: skip
Subject = Literal["undo", "draw"]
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
    tokens: Mapping[int, str] = field(default_factory=dict)
    """By kept seat, the secret of its invitation's link."""

    def team_of(self, seat: int) -> Sequence[int]:
        return next(team for team in self.teams if seat in team)


class Seated(NamedTuple):
    seat: int
    player_id: int | None
    """None for the computer, whose name is its level."""
    name: str
    """A player's is not stored: whoever reads the log looks up what they are called now."""
    kind: Kind


class Unseated(NamedTuple):
    seat: int


class StartedWithGuest(NamedTuple):
    """The game stays unrated, even if the guest registers before it ends."""


class Expected(NamedTuple):
    """These seats' players are away. No clock runs until all the players have been here at once."""

    seats: tuple[int, ...]


class Moved(NamedTuple):
    seat: int | None
    """None for the start of the game, whose opening counts as chance's moves, and for choices
    that were made at once."""
    moves: tuple[str, ...]
    chance_moves: tuple[str, ...]
    revision: str
    clocks: Readings
    fingerprint: int | None = None
    """A checksum of the position that the move reached. The first release stored none."""
    public: bool = False
    """Whether the game is known to have no secrets."""


class Chose(NamedTuple):
    """One of several seats that choose at once has done so. The last is followed by a `Moved`."""

    seat: int
    moves: tuple[str]
    answered: str
    """The revision that it was made for. It and the next two fields let a repeat be answered."""
    revision: str
    ply: int
    clocks: Readings


class Offered(NamedTuple):
    """A seat asks for an undo or offers a draw, or one more side agrees to that."""

    what: Subject
    seat: int
    agreed: tuple[int, ...]
    """The seats of every side that has agreed so far."""
    asked_at: Readings
    stopped_at: Readings
    """The clocks' readings, if the offer stops them until it is answered."""


class Declined(NamedTuple):
    what: Subject
    seat: int
    how: Literal["refused", "withdrawn", "played_on"]


class Undone(NamedTuple):
    ply: int
    revision: str
    clocks: Readings
    is_undo: bool = True
    """False for a step that was taken back within its turn, which is no help to anyone."""


class Paused(NamedTuple):
    """While a table is paused, nobody is to move and no clock runs."""

    paused: bool
    revision: str
    clocks: Readings


class Hinted(NamedTuple):
    seat: int


class HandedOver(NamedTuple):
    """Someone has given up, and the computer plays on in their seat."""

    seat: int
    level: str
    reason: Forfeit = "resign"


class ClocksRead(NamedTuple):
    clocks: Readings


class Ended(NamedTuple):
    reason: Reason
    winners: tuple[int, ...]
    template: str
    """For an ending by the rules, the game's own words, with `{0}` for the name at seat 0."""
    clocks: Readings
    scores: tuple[float, ...] = ()
    gave_up: tuple[int, ...] = ()
    """The seats that were handed over. Their people have lost, even if the seat has won."""
    loser: int | None = None
    """For a forfeit, the seat that resigned, ran out of time or left."""


class Rated(NamedTuple):
    changes: tuple[int | None, ...]
    """By seat, in rating points. None where the rating was left as it was."""


class Closed(NamedTuple):
    """The table has ended with no result."""

    reason: CloseReason
    seat: int | None = None
    """The seat of the player whom the reason is about, if any."""


Event = (
    Seated
    | Unseated
    | StartedWithGuest
    | Expected
    | Moved
    | Chose
    | Offered
    | Declined
    | Undone
    | Paused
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
