"""The tournaments that are in memory. Every change to one is entered here, as in the ledger."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kaboard.core.archive import TournamentArchive
from kaboard.core.journal import Journal
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.core.topic import Topic
from kaboard.core.tournaments.events import StoredTournament, TournamentEvent, TournamentSpec
from kaboard.core.tournaments.state import TournamentState
from kaboard.protocol.errors import Refusal

LISTED_WHEN_OVER = 5
_KEPT_WHEN_OVER = 20


@dataclass(eq=False)
class Tournament:
    spec: TournamentSpec
    committed: TournamentState
    pending: TournamentState
    changed_at: float
    is_stored: bool = True
    held_names: dict[int, Player] = field(default_factory=dict)
    """Its players and its organiser, by id, who keep their names until it is over."""


class TournamentChange(NamedTuple):
    """The journal's entry for some events of one tournament."""

    tournament: Tournament
    """Whoever stores the change may read its `spec` alone, since the rest moves on."""
    is_new: bool
    events: Sequence[TournamentEvent]
    state: TournamentState
    at: float


class Register:
    def __init__(
        self, archive: TournamentArchive, journal: Journal, roster: Roster, runtime: Runtime
    ) -> None:
        self.current: dict[int, Tournament] = {}
        """Those that aren't over, with any that are still being stored."""
        self.commits: Topic[Tournament] = Topic()
        self.rollbacks: Topic[Tournament] = Topic()
        self._archive = archive
        self._journal = journal
        self._roster = roster
        self._runtime = runtime
        self._over: OrderedDict[int, Tournament] = OrderedDict()
        self._last_number = archive.last_number()
        self._latest_over = archive.latest_finished(LISTED_WHEN_OVER)
        journal.stored.subscribe(self._commit)
        journal.lost.subscribe(self._roll_back)
        for spec, events, changed_at in archive.unfinished():
            state = TournamentState(spec).after(*events)
            self._refile(Tournament(spec, state, state, changed_at))

    def new_number(self) -> int:
        self._last_number += 1
        return self._last_number

    def add(self, spec: TournamentSpec) -> Tournament:
        state = TournamentState(spec)
        tournament = Tournament(spec, state, state, spec.opened_at, is_stored=False)
        self._refile(tournament)
        self._journal.save(TournamentChange(tournament, True, (), state, spec.opened_at))
        return tournament

    def note(self, tournament: Tournament, *events: TournamentEvent) -> None:
        if events:
            before, state = tournament.pending, tournament.pending.after(*events)
            at = self._runtime.calendar_time()
            self._journal.save(TournamentChange(tournament, False, events, state, at))
            tournament.pending = state
            if len(state.entrants) > len(before.entrants):
                self._refile(tournament)

    def of_player(self, player_id: int) -> list[Tournament]:
        return [it for it in self.current.values() if player_id in it.held_names]

    async def listed(self) -> list[Tournament]:
        """Those not over, and then the latest that are."""
        over = [await self.fetch(number) for number in [*self._latest_over]]
        return [*(it for it in self.current.values() if it.is_stored), *over]

    async def fetch(self, number: int) -> Tournament:
        tournament = self.current.get(number) or self._over.get(number)
        if tournament is None and (stored := self._archive.find(number)):
            tournament = await self._recall(stored)
        if tournament is None or not tournament.is_stored:
            raise Refusal("not_found", f"there is no tournament {number}")
        return tournament

    async def _recall(self, stored: StoredTournament) -> Tournament:
        state = TournamentState(stored.spec)
        for event in stored.events:
            state = state.after(event)
            await self._runtime.give_way()
        return self._remember(Tournament(stored.spec, state, state, stored.changed_at))

    def _remember(self, tournament: Tournament) -> Tournament:
        known = self._over.setdefault(tournament.spec.number, tournament)
        oldest = next(iter(self._over.values()))
        if len(self._over) > _KEPT_WHEN_OVER and oldest.pending is oldest.committed:
            del self._over[oldest.spec.number]
        return known

    def _commit(self, entries: Sequence[object]) -> None:
        changed = {it.tournament: it for it in entries if type(it) is TournamentChange}
        for tournament, change in changed.items():
            tournament.committed, tournament.changed_at = change.state, change.at
            tournament.is_stored = True
            if change.state.status == "over" and tournament.spec.number in self.current:
                self._latest_over = [tournament.spec.number, *self._latest_over][:LISTED_WHEN_OVER]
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
