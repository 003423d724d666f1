"""What the players of a running game have asked of each other: an undo, or a draw.

None of it is stored, since asking again costs nothing. A move does no work here either: whoever
reads the offers first brings them up to the position, with `Offers.at`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kaboard.core.tables.events import Readings
from kaboard.core.tables.state import Receipt, TableState

Subject = Literal["undo", "draw"]


@dataclass(slots=True)
class Offer:
    seat: int
    clocks: Readings
    """As they read when it was made."""
    agreed: set[int] = field(default_factory=set)
    """The seats of every side that has agreed."""
    stops_clocks: bool = False


class Declined(NamedTuple):
    what: Subject
    seat: int
    how: Literal["refused", "withdrawn", "played_on"]


@dataclass(slots=True)
class Offers:
    """Those of one position."""

    revision: str
    ply: int
    standing: dict[Subject, Offer] = field(default_factory=dict)
    made: set[tuple[Subject, int]] = field(default_factory=set)
    """A seat may ask for each thing once in a position."""
    declined: Declined | None = None

    def at(self, state: TableState) -> "Offers | None":
        """An undo lapses with any move. A draw stands until a side that hasn't agreed moves."""
        if state.status != "playing":
            return None
        for what, offer in [*self.standing.items()]:
            if not any(offer.seat in seats for seats in state.people.values()):
                del self.standing[what]  # its maker has left the seat to the computer
        if state.revision == self.revision:
            return self
        later = Offers(state.revision, state.ply)
        movers = [*_movers_since(self.ply, state.receipt)]
        for what, offer in self.standing.items():
            if what == "draw" and offer.agreed.issuperset(movers):
                later.standing[what] = offer
            elif movers:
                is_own = movers[0] in offer.agreed
                later.declined = Declined(what, movers[0], "withdrawn" if is_own else "played_on")
        return later if later.standing or later.declined else None

    def asker(self, what: Subject) -> int | None:
        return self.standing[what].seat if what in self.standing else None

    @property
    def stop_clocks(self) -> bool:
        return any(offer.stops_clocks for offer in self.standing.values())


def _movers_since(ply: int, receipt: Receipt | None) -> Iterator[int]:
    """The latest comes first."""
    while receipt is not None and receipt.ply > ply:
        if receipt.event.seat is not None:
            yield receipt.event.seat
        receipt = receipt.earlier
