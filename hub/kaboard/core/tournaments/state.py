"""A tournament as an immutable value, and what each event makes of it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from kaboard.core.people.accounts import Account, Kind
from kaboard.core.tournaments import events, ladder
from kaboard.core.tournaments.events import (
    EndReason,
    InactiveStatus,
    Points,
    TournamentEvent,
    TournamentSpec,
)
from kaboard.core.tournaments.ladder import LadderRecord

_Item = TypeVar("_Item")


class Entrant(NamedTuple):
    player_id: int | None
    level: str
    """Set if the entrant is the computer, which has no id."""
    status: Literal["in"] | InactiveStatus = "in"
    record: LadderRecord = LadderRecord()
    """Only a ladder keeps it."""


class Identity(NamedTuple):
    name: str
    kind: Kind
    owner: str | None = None
    """The name of the member whose bot this is."""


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
    seeding: tuple[int, ...] = ()
    matches: tuple[Match, ...] = ()
    """A ladder keeps only its latest."""
    byes: tuple[Bye, ...] = ()
    unfinished: frozenset[int] = frozenset()
    """The matches that have a game to finish or to begin."""
    round: int = 0
    rounds: int | None = None
    """How many a Swiss has, once it has started."""
    seconds_left: float | None = None
    """What a rolling tournament had left when its time was last stored."""
    paused: bool = False
    end_reason: EndReason | None = None
    deleted: bool = False

    @property
    def has_rounds(self) -> bool:
        """Whether everyone is paired at once, rather than whenever they are free."""
        return self.spec.format in ("swiss", "round_robin")

    @property
    def bye_points(self) -> float:
        """The points for each game that a bye stands in for."""
        return 1.0 if self.spec.format == "swiss" else 0.0

    @cached_property
    def seeded(self) -> tuple[int, ...]:
        """Every entrant, in the order of the seeding, with latecomers last."""
        return tuple(dict.fromkeys([*self.seeding, *range(len(self.entrants))]))

    @cached_property
    def active(self) -> tuple[int, ...]:
        """The entrants who want to be paired, in the order of the seeding."""
        return tuple(i for i in self.seeded if self.entrants[i].status == "in")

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

    def identities(self, account: Callable[[int], Account]) -> list[Identity]:
        """By entrant, who they are now. `account` looks a player up by id."""

        def of(player: Account) -> Identity:
            owner = None if player.owner_id is None else account(player.owner_id).name
            return Identity(player.name, player.kind, owner)

        return [
            Identity(it.level, "computer") if it.player_id is None else of(account(it.player_id))
            for it in self.entrants
        ]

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

    def checkpoint(self, keep: int) -> events.Checkpoint:
        """A running ladder as one event, with its unfinished matches and its last `keep`."""
        first = len(self.matches) - keep
        kept = (it for i, it in enumerate(self.matches) if i >= first or i in self.unfinished)
        return events.Checkpoint(self.round, self.paused, self.entrants, tuple(kept))

    def after(self, *log: TournamentEvent) -> "TournamentState":
        tournament = self
        for event in log:
            tournament = tournament._after(event)
        return tournament

    def _after(self, event: TournamentEvent) -> "TournamentState":
        match event:
            case events.Entered() | events.Left() | events.Returned():
                return replace(self, entrants=self._entrants_after(event))
            case events.Started(rounds, seeding):
                seconds = self.spec.minutes and self.spec.minutes * 60
                return replace(
                    self, status="running", rounds=rounds, seeding=seeding, seconds_left=seconds
                )
            case events.Paired(pairs, byes):
                return self._paired(pairs, byes)
            case events.GameOpened(index, table, deal):
                match = self.matches[index]
                legs = (*match.legs, Leg(table, match.next_seats))
                return self._with_match(index, match._replace(legs=legs, deal=deal))
            case events.Scored() | events.Corrected():
                return self._scored(event)
            case events.Paused(paused):
                return replace(self, paused=paused)
            case events.TimeRead(seconds_left):
                return replace(self, seconds_left=seconds_left)
            case events.Checkpoint():
                return self._from_checkpoint(event)
            case events.Finished(reason):
                return self._finished(reason)

    def _entrants_after(
        self, event: events.Entered | events.Left | events.Returned
    ) -> tuple[Entrant, ...]:
        if isinstance(event, events.Entered):
            return (*self.entrants, Entrant(*event))
        entrant = self.entrants[event.entrant]._replace(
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

    def _scored(self, event: events.Scored | events.Corrected) -> "TournamentState":
        place = self.find_leg(event.table)
        assert place is not None, "only a tournament's own tables are scored"
        index, number = place
        match = self.matches[index]
        leg, state = match.legs[number]._replace(points=event.points), self
        if isinstance(event, events.Corrected):
            leg = leg._replace(played=any(event.points), corrected=True)
        elif event.played:
            leg = leg._replace(played=True)
            if self.spec.format == "ladder":
                state = self._rated(leg.seats, event)
        return state._with_match(index, match._replace(legs=_put(match.legs, number, leg)))

    def _rated(self, seats: tuple[int, int], event: events.Scored) -> "TournamentState":
        entrants = self.entrants
        before = [entrants[i].record for i in seats]
        after = ladder.after_game(before, seats, event.table, event.points, event.at)
        for i, record in zip(seats, after, strict=True):
            entrants = _put(entrants, i, entrants[i]._replace(record=record))
        return replace(self, entrants=entrants)

    def _with_match(self, index: int, match: Match) -> "TournamentState":
        unfinished = self.unfinished - {index} if self._is_done(match) else self.unfinished
        return replace(self, matches=_put(self.matches, index, match), unfinished=unfinished)

    def _is_done(self, match: Match) -> bool:
        return len(match.legs) == self.spec.games_per_match and match.live_leg is None

    def _from_checkpoint(self, checkpoint: events.Checkpoint) -> "TournamentState":
        matches = tuple(
            Match(number, pair, tuple(Leg(*leg) for leg in legs), deal)
            for number, pair, legs, deal in checkpoint.matches
        )
        return TournamentState(
            self.spec,
            "running",
            entrants=tuple(
                Entrant(player_id, level, status, LadderRecord.from_tuples(record))
                for player_id, level, status, record in checkpoint.entrants
            ),
            matches=matches,
            unfinished=frozenset(i for i, it in enumerate(matches) if not self._is_done(it)),
            round=checkpoint.round,
            paused=checkpoint.paused,
        )

    def _finished(self, reason: EndReason) -> "TournamentState":
        """Games that are under way are struck out."""
        matches = tuple(m._replace(legs=m.legs[:-1]) if m.live_leg else m for m in self.matches)
        over = replace(self, status="over", end_reason=reason, paused=False)
        return replace(over, matches=matches, unfinished=frozenset())


def _put(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
