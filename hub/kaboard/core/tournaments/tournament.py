"""The tournaments that are in memory. Every change to one goes through `Tournaments`."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.core.signals import Signal
from kaboard.core.tournaments.events import StoredTournament, TournamentEvent, TournamentSpec
from kaboard.core.tournaments.state import TournamentState
from kaboard.protocol.errors import Refusal

LISTED_WHEN_OVER = 5
_KEPT_WHEN_OVER = 20


@dataclass(eq=False)
class Tournament:
    """As with a table, everyone sees the committed state, and changes build on the pending one."""

    committed: TournamentState
    pending: TournamentState
    changed_at: float
    is_stored: bool = True
    held_names: dict[int, Player] = field(default_factory=dict)
    """Its players and its organiser, by id, who keep their names until it is over."""
    ready: set[int] = field(default_factory=set)
    """The players who have asked for its games since they connected. A ladder pairs no others."""
    no_shows: set[int] = field(default_factory=set)
    """The players who have missed one of its games since the hub started."""

    @property
    def spec(self) -> TournamentSpec:
        return self.committed.spec


class TournamentChange(NamedTuple):
    """The journal's entry for some events of one tournament, and the state that they lead to."""

    tournament: Tournament
    events: Sequence[TournamentEvent]
    state: TournamentState
    at: float


class Tournaments:
    def __init__(
        self, archive: Archive, journal: Journal, roster: Roster, runtime: Runtime
    ) -> None:
        self.current: dict[int, Tournament] = {}
        """Those that aren't over, with any that are still being stored."""
        self.commits: Signal[Tournament] = Signal()
        self.rollbacks: Signal[Tournament] = Signal()
        self._archive = archive
        self._journal = journal
        self._roster = roster
        self._runtime = runtime
        self._over: OrderedDict[int, Tournament] = OrderedDict()
        self._last_number = archive.tournaments.last_number()
        journal.stored.subscribe(self._commit)
        journal.lost.subscribe(self._roll_back)
        for spec, events, changed_at in archive.tournaments.unfinished():
            state = TournamentState(spec).after(*events)
            self._refile(Tournament(state, state, changed_at))

    def add(self, spec: TournamentSpec) -> Tournament:
        """Give it the next number."""
        self._last_number += 1
        state = TournamentState(spec._replace(number=self._last_number))
        tournament = Tournament(state, state, spec.opened_at, is_stored=False)
        self._refile(tournament)
        self._save(tournament, (), state)
        return tournament

    def note(self, tournament: Tournament, *events: TournamentEvent) -> None:
        if events:
            before = tournament.pending
            self._save(tournament, events, before.after(*events))
            if len(tournament.pending.entrants) > len(before.entrants):
                self._refile(tournament)

    def retitle(self, tournament: Tournament, title: str) -> None:
        """Give it the host's title. An event would keep the old one in the log, so none is made."""
        state = tournament.pending
        spec = state.spec._replace(title=title, titled_by=None)
        self._save(tournament, (), replace(state, spec=spec), is_news=False)

    def delete(self, tournament: Tournament) -> None:
        """Only its number stays taken, since its games refer to it."""
        spec = tournament.spec._replace(title="", titled_by=None, organiser_id=None)
        self._save(tournament, (), TournamentState(spec, "over", deleted=True))

    def in_memory(self) -> list[Tournament]:
        return [*self.current.values(), *self._over.values()]

    def of_player(self, player_id: int) -> list[Tournament]:
        return [it for it in self.current.values() if player_id in it.held_names]

    async def listed(self) -> list[Tournament]:
        """Those not over, and then the latest that are."""
        latest = self._archive.tournaments.latest_finished(LISTED_WHEN_OVER)
        over = [it for number in latest if (it := await self.find(number))]
        return [*(it for it in self.current.values() if it.is_stored and it not in over), *over]

    async def find(self, number: int) -> Tournament | None:
        tournament = self.current.get(number) or self._over.get(number)
        if tournament is None and (stored := self._archive.tournaments.find(number)):
            tournament = await self._recall(stored)
        exists = tournament and tournament.is_stored and not tournament.pending.deleted
        return tournament if exists else None

    async def fetch(self, number: int) -> Tournament:
        if (tournament := await self.find(number)) is None:
            raise Refusal("not_found", f"there is no tournament {number}")
        return tournament

    def _save(
        self,
        tournament: Tournament,
        events: Sequence[TournamentEvent],
        state: TournamentState,
        is_news: bool = True,
    ) -> None:
        """Only news moves `changed_at`, or a late correction would bring back an old podium."""
        is_news = is_news and tournament.committed.status != "over"
        at = self._runtime.calendar_time() if is_news else tournament.changed_at
        self._journal.save(TournamentChange(tournament, events, state, at))
        tournament.pending = state

    async def _recall(self, stored: StoredTournament) -> Tournament:
        state = TournamentState(stored.spec)
        for event in stored.events:
            state = state.after(event)
            await self._runtime.give_way()
        return self._remember(Tournament(state, state, stored.changed_at))

    def _remember(self, tournament: Tournament) -> Tournament:
        known = self._over.setdefault(tournament.spec.number, tournament)
        oldest = next(iter(self._over.values()))
        if len(self._over) > _KEPT_WHEN_OVER and oldest.pending is oldest.committed:
            del self._over[oldest.spec.number]
        return known

    def _commit(self, entries: Sequence[object]) -> None:
        changed = {it.tournament: it for it in entries if type(it) is TournamentChange}
        for tournament, change in changed.items():
            tournament.committed = change.state
            tournament.changed_at = change.at
            tournament.is_stored = True
            if change.state.status == "over" and tournament.spec.number in self.current:
                self._remember(tournament)
                self._refile(tournament, alive=False)
            self.commits.publish(tournament)

    def _roll_back(self, entries: Sequence[object]) -> None:
        for tournament in {it.tournament for it in entries if type(it) is TournamentChange}:
            tournament.pending = tournament.committed
            self._refile(tournament, tournament.is_stored and tournament.pending.status != "over")
            self.rollbacks.publish(tournament)

    def _refile(self, tournament: Tournament, alive: bool = True) -> None:
        spec, held = tournament.spec, tournament.held_names
        wanted: set[int] = set()
        if alive:
            self.current[spec.number] = tournament
            wanted = {*tournament.pending.by_player, *filter(None, [spec.organiser_id])}
        else:
            self.current.pop(spec.number, None)
        for player_id in wanted - held.keys():
            held[player_id] = self._roster.hold(player_id)
            self._roster.store(held[player_id])
        for player_id in held.keys() - wanted:
            self._roster.release(held.pop(player_id))
