"""A table at one moment, as an immutable value, and what each event does to it."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kaboard.core.people.names import shown_name
from kaboard.core.tables.clock import Clocks
from kaboard.core.tables.events import (
    Chose,
    ClocksRead,
    Closed,
    Ended,
    Event,
    HandedOver,
    Hinted,
    Moved,
    Rated,
    Readings,
    Seated,
    TableSpec,
    Undone,
    Unseated,
)
from kaboard.core.tables.showing import Showing
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History

Status = Literal["open", "playing", "over", "aborted"]
FINISHED = ("over", "aborted")


class Receipt(NamedTuple):
    """Proof that a move was played, kept so that sending it again does no harm."""

    answered: str
    """The revision that the move was for."""
    event: Moved | Chose
    ply: int
    earlier: "Receipt | None"


class Conduct(NamedTuple):
    """What has happened besides moves, and bears on the result."""

    undone: bool = False
    hinted: tuple[int, ...] = ()
    """The seats that have had a hint."""
    quitters: tuple[Seated, ...] = ()
    """Those who gave up, as they sat before the computer took over."""


_BLAMELESS = Conduct()


@dataclass(slots=True, eq=False)
class TableState:
    """Never changed once made. It is not `frozen` only because that is slower to build."""

    seats: tuple[Seated | None, ...]
    people: Mapping[int, tuple[int, ...]]
    """The seats of each player, by id. The computer's are left out."""
    status: Status = "open"
    showing: Showing | None = None
    """None until play starts, and in a state that was rebuilt without the game."""
    to_move: int | None = None
    ply: int = 0
    revision: str = "open"
    receipt: Receipt | None = None
    clocks: Clocks | None = None
    conduct: Conduct = _BLAMELESS
    ending: Ended | None = None
    rating_changes: tuple[int | None, ...] | None = None
    chosen: tuple[Chose, ...] = ()
    """Where seats choose at once, the choices that wait for the rest. They are secret."""
    closed_because: str = ""

    @property
    def finished(self) -> bool:
        return self.status in FINISHED

    @property
    def names(self) -> list[str]:
        return [seated.name if seated else "" for seated in self.seats]

    @property
    def labels(self) -> tuple[str, ...]:
        """The names for sentences. Seats with the same name are told apart by their numbers."""
        return _labels(self.seats)

    @property
    def movers(self) -> tuple[int, ...]:
        """The seats that may move now, and whose clocks run. `to_move` is the first."""
        if self.to_move is None:
            return ()
        if self.showing is None or self.showing.turns is None:
            return (self.to_move,)
        done = {choice.seat for choice in self.chosen}
        return tuple(seat for seat in self.showing.turns if seat not in done)

    def turn_of(self, seat: int | None) -> History | None:
        """The position in which a seat may move now, if it may."""
        if self.showing is None or seat is None or seat not in self.movers:
            return None
        return self.showing.turns[seat].history if self.showing.turns else self.showing.history

    def revision_for(self, player_id: int | None) -> str:
        """A player's own choice makes it new to them, and nobody else's does."""
        if not self.chosen or player_id is None:
            return self.revision
        own = (c.revision for c in reversed(self.chosen) if c.seat in self.seats_of(player_id))
        return next(own, self.revision)

    @property
    def history(self) -> History:
        if self.showing is None:
            raise Refusal("not_allowed", "this game has not started")
        return self.showing.history

    def seats_of(self, player_id: int) -> tuple[int, ...]:
        return self.people.get(player_id, ())

    def seat_for(self, player_id: int) -> int | None:
        """The player's seat. Of several, the one to move."""
        seats = self.people.get(player_id)
        if seats is None or len(seats) == 1:
            return seats[0] if seats else None
        return next((seat for seat in self.movers if seat in seats), seats[0])

    def readings(self, now: float) -> Readings:
        return self.clocks and self.clocks.reading(self.movers, now)

    def paused(self, now: float) -> "TableState":
        return replace(self, clocks=_clocks(self.readings(now), None))

    def after(
        self, event: Event, now: float | None, showing: Showing | None = None
    ) -> "TableState":
        """The next state. `showing` is where a move or an undo leads, and clocks run from `now`."""
        to_move = showing.history.to_move if showing else None
        match event:
            case Moved():
                ply = self.ply + len(event.moves) + len(event.chance_moves)
                return TableState(  # `replace` is too slow for the way of every move
                    self.seats,
                    self.people,
                    "playing",
                    showing,
                    to_move,
                    ply,
                    event.revision,
                    Receipt(self.revision, event, ply, self.receipt),
                    None if event.clocks is None else Clocks(event.clocks, now),
                    self.conduct,
                )
            case Chose():
                state = replace(
                    self,
                    chosen=(*self.chosen, event),
                    receipt=Receipt(event.answered, event, event.ply, self.receipt),
                    clocks=_clocks(event.clocks, now),
                )
                return replace(state, to_move=next(iter(state.movers), None))
            case Undone():
                return replace(
                    self,
                    showing=showing,
                    to_move=to_move,
                    ply=event.ply,
                    revision=event.revision,
                    receipt=_receipt_at(event.ply, self.receipt),
                    clocks=_clocks(event.clocks, now),
                    conduct=self.conduct._replace(undone=True) if event.is_undo else self.conduct,
                    chosen=(),
                )
            case Seated() | Unseated():
                seats = list(self.seats)
                seats[event.seat] = event if isinstance(event, Seated) else None
                return replace(self, seats=tuple(seats), people=_people(seats))
            case Hinted() | HandedOver():
                return self._after_conduct(event)
            case ClocksRead():
                return replace(self, clocks=_clocks(event.clocks, now))
            case Ended():
                clocks = _clocks(event.clocks, None)
                return replace(self, status="over", to_move=None, ending=event, clocks=clocks)
            case Rated():
                return replace(self, rating_changes=event.changes)
            case Closed():
                return replace(self, status="aborted", to_move=None, closed_because=event.why)

    def is_out(self, seat: int) -> bool:
        position = self.showing and self.showing.history.position
        return position is not None and position.is_out(seat)

    def _after_conduct(self, event: Hinted | HandedOver) -> "TableState":
        conduct, seats = self.conduct, list(self.seats)
        if isinstance(event, Hinted):
            return replace(self, conduct=conduct._replace(hinted=(*conduct.hinted, event.seat)))
        quitters = (*conduct.quitters, *filter(None, [seats[event.seat]]))
        seats[event.seat] = Seated(event.seat, None, event.level, "computer")
        conduct = conduct._replace(quitters=quitters)
        return replace(self, seats=tuple(seats), people=_people(seats), conduct=conduct)


def empty_state(spec: TableSpec) -> TableState:
    return TableState(seats=(None,) * len(spec.reserved), people={})


def _receipt_at(ply: int, receipt: Receipt | None) -> Receipt | None:
    while receipt is not None and receipt.ply > ply:
        receipt = receipt.earlier
    return receipt


@functools.lru_cache(maxsize=4096)
def _labels(seats: tuple[Seated | None, ...]) -> tuple[str, ...]:
    names = [shown_name(seated.name) if seated else "" for seated in seats]
    return tuple(
        f"{name} {seat + 1}" if name and names.count(name) > 1 else name
        for seat, name in enumerate(names)
    )


def _people(seats: Iterable[Seated | None]) -> dict[int, tuple[int, ...]]:
    people: dict[int, tuple[int, ...]] = {}
    for seated in seats:
        if seated is not None and seated.player_id is not None:
            people[seated.player_id] = (*people.get(seated.player_id, ()), seated.seat)
    return people


def _clocks(readings: Readings, since: float | None) -> Clocks | None:
    return None if readings is None else Clocks(readings, since)
