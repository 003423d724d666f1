"""A tournament as an immutable value, and what each event makes of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from kaboard.core.people.accounts import Kind
from kaboard.core.tournaments import events
from kaboard.core.tournaments.events import Points, Standby, TournamentEvent, TournamentSpec

_Item = TypeVar("_Item")


class Entrant(NamedTuple):
    player_id: int | None
    name: str
    kind: Kind
    status: Literal["in"] | Standby = "in"


class Leg(NamedTuple):
    """One game of a match."""

    table: int
    seats: tuple[int, int]
    """The entrant in each seat."""
    points: Points | None = None
    played: bool = False
    corrected: bool = False


class Match(NamedTuple):
    round: int
    pair: tuple[int, int]
    legs: tuple[Leg, ...] = ()
    deal: tuple[str, ...] = ()

    @property
    def live_leg(self) -> Leg | None:
        return self.legs[-1] if self.legs and self.legs[-1].points is None else None

    @property
    def next_seats(self) -> tuple[int, int]:
        first, second = self.pair
        return (second, first) if len(self.legs) % 2 else (first, second)


class Bye(NamedTuple):
    round: int
    entrant: int


@dataclass(frozen=True, eq=False)
class TournamentState:
    spec: TournamentSpec
    status: Literal["open", "running", "over"] = "open"
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[Match, ...] = ()
    byes: tuple[Bye, ...] = ()
    unfinished: frozenset[int] = frozenset()
    """The matches that have a game to finish or to begin."""
    round: int = 0
    rounds: int | None = None
    seconds_left: float | None = None
    """Of a rolling tournament, when its time was last read."""
    held: bool = False
    ended_because: str = ""
    event_count: int = 0

    @property
    def bye_points(self) -> float:
        """For each game that the bye stands in for."""
        return 1.0 if self.spec.format == "swiss" else 0.0

    @cached_property
    def active(self) -> tuple[int, ...]:
        """The entrants who want to be paired."""
        return tuple(i for i, entrant in enumerate(self.entrants) if entrant.status == "in")

    @cached_property
    def busy(self) -> dict[int, int]:
        """By entrant, their unfinished match."""
        return {entrant: i for i in self.unfinished for entrant in self.matches[i].pair}

    @cached_property
    def by_player(self) -> dict[int, int]:
        return {it.player_id: i for i, it in enumerate(self.entrants) if it.player_id is not None}

    @property
    def someone_is_paused(self) -> bool:
        return any(entrant.status == "paused" for entrant in self.entrants)

    def table_of(self, entrant: int) -> int | None:
        """Where they are playing now."""
        leg = self.matches[self.busy[entrant]].live_leg if entrant in self.busy else None
        return leg.table if leg else None

    def live_leg_at(self, table: int) -> Leg | None:
        return next((leg for leg in self.live_legs() if leg.table == table), None)

    def live_legs(self) -> Iterator[Leg]:
        return (leg for i in sorted(self.unfinished) if (leg := self.matches[i].live_leg))

    def matches_to_seat(self) -> list[int]:
        """Those whose next game has no table yet."""
        return [i for i in sorted(self.unfinished) if self.matches[i].live_leg is None]

    def find_leg(self, table: int) -> tuple[int, int] | None:
        """The match and the leg that were played at a table."""
        for index in reversed(range(len(self.matches))):
            for number, leg in enumerate(self.matches[index].legs):
                if leg.table == table:
                    return index, number
        return None

    def after(self, *log: TournamentEvent) -> "TournamentState":
        tournament = self
        for event in log:
            tournament = tournament._after(event)
        return replace(tournament, event_count=self.event_count + len(log)) if log else self

    def _after(self, event: TournamentEvent) -> "TournamentState":
        match event:
            case events.Entered() | events.Left() | events.Returned() | events.Renamed():
                return replace(self, entrants=self._entrants_after(event))
            case events.Started(rounds):
                seconds = self.spec.minutes and self.spec.minutes * 60
                return replace(self, status="running", rounds=rounds, seconds_left=seconds)
            case events.Paired(pairs, byes):
                return self._paired(pairs, byes)
            case events.GameOpened(index, table, deal):
                match = self.matches[index]
                legs = (*match.legs, Leg(table, match.next_seats))
                return self._with_match(index, match._replace(legs=legs, deal=deal))
            case events.Scored(table, points, played):
                return self._scored(table, points, played, corrected=False)
            case events.Corrected(table, points):
                return self._scored(table, points, played=any(points), corrected=True)
            case events.Held(held):
                return replace(self, held=held)
            case events.TimeRead(seconds_left):
                return replace(self, seconds_left=seconds_left)
            case events.Finished(why):
                return self._finished(why)

    def _finished(self, why: str) -> "TournamentState":
        """Games that are under way are struck out."""
        matches = tuple(m._replace(legs=m.legs[:-1]) if m.live_leg else m for m in self.matches)
        over = replace(self, status="over", ended_because=why, held=False)
        return replace(over, matches=matches, unfinished=frozenset())

    def _entrants_after(
        self, event: events.Entered | events.Left | events.Returned | events.Renamed
    ) -> tuple[Entrant, ...]:
        if isinstance(event, events.Entered):
            return (*self.entrants, Entrant(*event))
        entrant = self.entrants[event.entrant]
        if isinstance(event, events.Renamed):
            entrant = entrant._replace(name=event.name)
        else:
            entrant = entrant._replace(
                status=event.status if isinstance(event, events.Left) else "in"
            )
        return _put(self.entrants, event.entrant, entrant)

    def _paired(self, pairs: Iterable[tuple[int, int]], byes: Iterable[int]) -> "TournamentState":
        number = self.round + 1
        matches = (*self.matches, *(Match(number, pair) for pair in pairs))
        return replace(
            self,
            round=number,
            matches=matches,
            byes=(*self.byes, *(Bye(number, entrant) for entrant in byes)),
            unfinished=self.unfinished.union(range(len(self.matches), len(matches))),
        )

    def _scored(
        self, table: int, points: Points, played: bool, corrected: bool
    ) -> "TournamentState":
        place = self.find_leg(table)
        assert place is not None, "only a tournament's own tables are scored"
        index, number = place
        match = self.matches[index]
        leg = match.legs[number]._replace(points=points, played=played, corrected=corrected)
        return self._with_match(index, match._replace(legs=_put(match.legs, number, leg)))

    def _with_match(self, index: int, match: Match) -> "TournamentState":
        done = len(match.legs) == self.spec.games_per_match and match.live_leg is None
        unfinished = self.unfinished - {index} if done else self.unfinished
        return replace(self, matches=_put(self.matches, index, match), unfinished=unfinished)


def _put(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
