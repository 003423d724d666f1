"""A table at one moment, as an immutable value, and what each event does to it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kaboard.core.people.names import shown_name
from kaboard.core.tables.clock import Clocks
from kaboard.core.tables.events import (
    Chose,
    ClocksRead,
    Closed,
    Declined,
    Ended,
    Event,
    Expected,
    Forfeit,
    HandedOver,
    Hinted,
    Moved,
    Offered,
    Paused,
    Rated,
    Readings,
    Seated,
    StartedWithGuest,
    Subject,
    TableSpec,
    Undone,
    Unseated,
)
from kaboard.core.tables.views import Views
from kaboard.protocol.errors import Refusal
from kaboard.records.history import History

Status = Literal["open", "playing", "over", "aborted"]
FINISHED = ("over", "aborted")
_BEFORE_PLAY = "open"
"""The revision of a table whose game has not started."""


class PlayedMove(Struct, frozen=True):
    """A link in the chain of a table's moves, kept so that sending one again does no harm."""

    answered: str
    """The revision that the move was for."""
    event: Moved | Chose
    ply: int
    earlier: "PlayedMove | None"


class Conduct(NamedTuple):
    """What has happened besides moves, and bears on the result."""

    with_guest: bool = False
    undone: bool = False
    hinted: tuple[int, ...] = ()
    """The seats that have had a hint."""
    quitters: tuple[Seated, ...] = ()
    """Those who gave up, as they sat before the computer took over."""
    quitting_reasons: tuple[Forfeit, ...] = ()


class OfferState(NamedTuple):
    """What has been asked and answered in one position."""

    standing: Mapping[Subject, Offered] = {}
    made: frozenset[tuple[Subject, int]] = frozenset()
    """A seat may ask for each thing once in a position."""
    declined: Declined | None = None

    @property
    def stop_clocks(self) -> bool:
        return any(offer.stopped_at for offer in self.standing.values())

    def after(self, event: Offered | Declined | HandedOver) -> "OfferState":
        if isinstance(event, Offered):
            made = self.made | {(event.what, event.seat)}
            return OfferState({**self.standing, event.what: event}, made)
        if isinstance(event, Declined):
            others = {what: it for what, it in self.standing.items() if what != event.what}
            return OfferState(others, self.made, event)
        others = {what: it for what, it in self.standing.items() if it.seat != event.seat}
        return self._replace(standing=others)

    def after_moves_by(self, seats: Sequence[int]) -> "OfferState":
        """An undo lapses in a new position. A draw stands until a side that hasn't agreed moves."""
        standing, declined = dict[Subject, Offered](), None
        for what, offer in self.standing.items():
            against = [seat for seat in seats if seat not in offer.agreed]
            if against:
                declined = Declined(what, against[-1], "played_on")
            elif what == "draw":
                standing[what] = offer
            elif seats:
                declined = Declined(what, seats[-1], "withdrawn")
        return OfferState(standing, declined=declined) if standing or declined else NO_OFFERS


NO_OFFERS = OfferState()


class TableState(Struct, frozen=True, eq=False):
    seats: tuple[Seated | None, ...]
    people: Mapping[int, tuple[int, ...]]
    """The seats of each player, by id. The computer's are left out."""
    labels: tuple[str, ...]
    """The names for sentences. Seats with the same name are told apart by their numbers."""
    has_one_side: bool = False
    """Whether the game is cooperative or solo."""
    status: Status = "open"
    views: Views | None = None
    """None until play starts, and in a state that was replayed without the game."""
    movers: tuple[int, ...] = ()
    """The seats that may move now, and whose clocks run."""
    ply: int = 0
    revision: str = _BEFORE_PLAY
    last_move: PlayedMove | None = None
    clocks: Clocks | None = None
    chosen: tuple[Chose, ...] = ()
    """Where seats choose at once, the choices that wait for the rest. They are secret."""
    offers: OfferState = NO_OFFERS
    conduct: Conduct = Conduct()
    paused: bool = False
    expected: tuple[int, ...] = ()
    """The absent seats that play waits for, until all its players have been here at once."""
    vacated: frozenset[int] = frozenset()
    """The seats that someone took and left before play started."""
    ending: Ended | None = None
    rating_changes: tuple[int | None, ...] | None = None
    closing: Closed | None = None

    @property
    def has_started(self) -> bool:
        return self.revision != _BEFORE_PLAY

    @property
    def finished(self) -> bool:
        return self.status in FINISHED

    @property
    def to_move(self) -> int | None:
        return self.movers[0] if self.movers else None

    @property
    def names(self) -> list[str]:
        return [seated.name if seated else "" for seated in self.seats]

    @property
    def sitters(self) -> list[Seated | None]:
        """Whose game it is at each seat: whoever gave one up, not the computer that played on."""
        quitters = {seated.seat: seated for seated in self.conduct.quitters}
        return [quitters.get(seat, seated) for seat, seated in enumerate(self.seats)]

    @property
    def given_up(self) -> tuple[int, ...]:
        return tuple(seated.seat for seated in self.conduct.quitters)

    @property
    def history(self) -> History:
        if self.views is None:
            raise Refusal("not_allowed", "this game has not started")
        return self.views.history

    def turn_of(self, seat: int | None) -> History | None:
        """The position in which a seat may move now, if it may."""
        if self.views is None or seat is None or seat not in self.movers:
            return None
        return self.views.turns[seat].history if self.views.turns else self.views.history

    def revision_for(self, player_id: int | None) -> str:
        """A player's own choice makes it new to them, and nobody else's does."""
        if not self.chosen or player_id is None:
            return self.revision
        own = (c.revision for c in reversed(self.chosen) if c.seat in self.seats_of(player_id))
        return next(own, self.revision)

    def seats_of(self, player_id: int) -> tuple[int, ...]:
        return self.people.get(player_id, ())

    def is_held_by(self, player_id: int | None) -> bool:
        """Whether one player has every seat, and so has nobody to cheat."""
        return len(self.people.get(player_id or 0, ())) == len(self.seats)

    def seat_for(self, player_id: int) -> int | None:
        """The player's seat. Of several, the one to move."""
        seats = self.people.get(player_id)
        if seats is None or len(seats) == 1:
            return seats[0] if seats else None
        return next((seat for seat in self.movers if seat in seats), seats[0])

    def is_out(self, seat: int) -> bool:
        return self.views is not None and self.views.history.position.is_out(seat)

    def readings(self, now: float) -> Readings:
        return self.clocks and self.clocks.reading(self.movers, now)

    def with_clocks_stopped(self, now: float) -> "TableState":
        return replace(self, clocks=_clocks(self.readings(now), None))

    def with_movers(self) -> "TableState":
        """With `movers` worked out from the position, the choices so far, and any pause."""
        movers = () if self.views is None or self.paused or self.finished else self.views.movers
        done = {choice.seat for choice in self.chosen}
        return replace(self, movers=tuple(seat for seat in movers if seat not in done))

    def after(self, event: Event, now: float | None, views: Views | None = None) -> "TableState":
        """The next state. `views` are of where a move or an undo leads. Clocks run from `now`."""
        now = None if self.expected else now
        match event:
            case Moved():
                return self._after_move(event, now, views)
            case Chose():
                return replace(
                    self,
                    chosen=(*self.chosen, event),
                    last_move=PlayedMove(event.answered, event, event.ply, self.last_move),
                    clocks=_clocks(event.clocks, now),
                ).with_movers()
            case Undone():
                return self._after_undo(event, now, views)
            case Paused():
                return replace(
                    self,
                    paused=event.paused,
                    revision=event.revision,
                    clocks=_clocks(event.clocks, now),
                    offers=self.offers.after_moves_by(()),
                ).with_movers()
            case ClocksRead():
                return replace(self, clocks=_clocks(event.clocks, now))
            case Offered() | Declined():
                return self._after_offer(event)
            case Seated() | Unseated() | HandedOver() | Expected():
                return self._after_seating(event)
            case Hinted() | StartedWithGuest():
                return self._after_conduct(event)
            case Ended() | Rated() | Closed():
                return self._after_ending(event)

    def _after_move(self, event: Moved, now: float | None, views: Views | None) -> "TableState":
        ply, offers = self.ply + len(event.moves) + len(event.chance_moves), self.offers
        if offers is not NO_OFFERS:
            seats = [it.seat for it in self.chosen] if event.seat is None else [event.seat]
            offers = offers.after_moves_by(seats)
        return replace(
            self,
            status="playing",
            views=views,
            movers=views.movers if views else (),
            ply=ply,
            revision=event.revision,
            last_move=PlayedMove(self.revision, event, ply, self.last_move),
            clocks=None if event.clocks is None else Clocks(event.clocks, now),
            chosen=(),
            offers=offers,
        )

    def _after_undo(self, event: Undone, now: float | None, views: Views | None) -> "TableState":
        last_move = self.last_move
        while last_move is not None and last_move.ply > event.ply:
            last_move = last_move.earlier
        return replace(
            self,
            views=views,
            ply=event.ply,
            revision=event.revision,
            last_move=last_move,
            clocks=_clocks(event.clocks, now),
            chosen=(),
            offers=self.offers.after_moves_by(()),
            conduct=self.conduct._replace(undone=True) if event.is_undo else self.conduct,
        ).with_movers()

    def _after_offer(self, event: Offered | Declined) -> "TableState":
        stopped_at = event.stopped_at if isinstance(event, Offered) else None
        clocks = Clocks(stopped_at, None) if stopped_at else self.clocks
        return replace(self, offers=self.offers.after(event), clocks=clocks)

    def _after_seating(self, event: Seated | Unseated | HandedOver | Expected) -> "TableState":
        if isinstance(event, Expected):
            return replace(self, expected=event.seats)
        state, seats, conduct = self, [*self.seats], self.conduct
        if isinstance(event, Seated) and event.seat in self.given_up:  # a quitter was renamed
            quitters = (event if it.seat == event.seat else it for it in conduct.quitters)
            state = replace(self, conduct=conduct._replace(quitters=tuple(quitters)))
        elif isinstance(event, Seated):
            seats[event.seat] = event
        elif isinstance(event, Unseated):
            state, seats[event.seat] = replace(self, vacated=self.vacated | {event.seat}), None
        else:
            conduct = conduct._replace(
                quitters=(*conduct.quitters, *filter(None, [seats[event.seat]])),
                quitting_reasons=(*conduct.quitting_reasons, event.reason),
            )
            state = replace(self, conduct=conduct, offers=self.offers.after(event))
            seats[event.seat] = Seated(event.seat, None, event.level, "computer")
        return replace(state, seats=tuple(seats), people=_people(seats), labels=labels_of(seats))

    def _after_conduct(self, event: Hinted | StartedWithGuest) -> "TableState":
        conduct = self.conduct
        if isinstance(event, Hinted):
            return replace(self, conduct=conduct._replace(hinted=(*conduct.hinted, event.seat)))
        return replace(self, conduct=conduct._replace(with_guest=True))

    def _after_ending(self, event: Ended | Rated | Closed) -> "TableState":
        if isinstance(event, Rated):
            return replace(self, rating_changes=event.changes)
        state = replace(self, movers=(), offers=NO_OFFERS, paused=False, expected=())
        if isinstance(event, Closed):
            return replace(state, status="aborted", closing=event)
        return replace(state, status="over", ending=event, clocks=_clocks(event.clocks, None))


def empty_state(spec: TableSpec) -> TableState:
    count = len(spec.reserved)
    return TableState(
        seats=(None,) * count, people={}, labels=("",) * count, has_one_side=len(spec.teams) == 1
    )


def labels_of(seats: Iterable[Seated | None]) -> tuple[str, ...]:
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
