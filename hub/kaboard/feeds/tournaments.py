"""Who follows the tournaments, watches one or waits for a game in one, and what they are told.

A *follower* gets the short heading of any tournament that changes. A *watcher* of one tournament
gets the rows of its standings and pairings that changed, in one message that is packed for all.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from kaboard.core.assembly import Core
from kaboard.core.people.roster import Player
from kaboard.core.promise import Promise, in_background
from kaboard.core.tournaments.state import TournamentState
from kaboard.core.tournaments.tournament import Tournament
from kaboard.feeds.tournament_messages import Rows, TournamentMessages
from kaboard.protocol import tournaments as messages
from kaboard.protocol.errors import Refusal
from kaboard.protocol.packing import notification
from kaboard.sessions.session import Session, Sessions

GATHER_SECONDS = 0.25
"""Changes that come this close together are told as one."""
_GATHER_SECONDS_PER_ENTRANT = 0.003
"""Watchers of a large tournament wait longer, since its standings take longer to work out."""
_PROJECTOR_SECONDS = 60
"""How often to look whether a podium's time on the projector is up."""


@dataclass
class _Watchers:
    told: Rows
    """What every watcher has been sent. The next message says how it has changed."""
    sessions: set[Session] = field(default_factory=set)


class TournamentFeed:
    def __init__(self, core: Core, sessions: Sessions) -> None:
        self.messages = TournamentMessages(core)
        self._core = core
        self._followers: dict[Session, bool] = {}
        """Whether each wants to hear of every result."""
        self._told: WeakKeyDictionary[
            Tournament, tuple[messages.TournamentHeading, TournamentState]
        ] = WeakKeyDictionary()
        """What the followers last heard of."""
        self._untold: set[Tournament] = set()
        self._watchers: dict[Tournament, _Watchers] = {}
        self._waits: dict[Session, dict[Promise[int | None], Tournament]] = {}
        self._projectors: dict[Session, messages.Projection] = {}
        """Those who follow the projector, with what each was last told."""
        core.tournaments.commits.subscribe(self._changed)
        core.roster.renames.subscribe(self._renamed)
        core.projector.changes.subscribe(self._look_at_projector)
        sessions.departures.subscribe(self._forget)

    async def follow(self, session: Session, every_result: bool) -> list[messages.TournamentNews]:
        listed = await self._core.tournaments.listed()
        if not session.closed:
            self._followers[session] = every_result
        for tournament in self._untold:  # the newcomer has seen what the others haven't
            self._told.pop(tournament, None)
        return [_news(self.messages.heading(it), it.committed, session) for it in listed]

    def watch(self, session: Session, tournament: Tournament) -> messages.Tournament:
        """A session watches one tournament at a time."""
        self.unwatch(session)
        if session.closed:
            return self.messages.latest(tournament)
        watchers = self._watchers.setdefault(tournament, _Watchers(self.messages.rows(tournament)))
        watchers.sessions.add(session)
        return self.messages.latest(tournament, watchers.told)

    def unwatch(self, session: Session) -> None:
        for tournament, watchers in list(self._watchers.items()):
            watchers.sessions.discard(session)
            if not watchers.sessions:
                del self._watchers[tournament]

    async def follow_projector(self, session: Session) -> messages.Projection:
        projection = await self.projection()
        if not session.closed:
            self._projectors[session] = projection
            self._look_at_projector(_PROJECTOR_SECONDS)
        return projection

    async def projection(self) -> messages.Projection:
        choice, shown = await self._core.projector.showing()
        return {"choice": choice, "tournament": shown.spec.number if shown else None}

    def next_table(self, session: Session, tournament: Tournament) -> Promise[int | None]:
        """The player's unfinished game as soon as there is one, or None if none will come."""
        promise: Promise[int | None] = Promise()
        if not _resolve_if_known(promise, session, tournament) and not session.closed:
            waits = self._waits.setdefault(session, {})
            if len(waits) >= (limit := self._core.settings.limits.pending_waits):
                raise Refusal("limit", f"a connection may have {limit} waits pending")
            waits[promise] = tournament
        return promise

    def _changed(self, tournament: Tournament) -> None:
        for session, waits in list(self._waits.items()):
            for promise in [promise for promise, awaited in waits.items() if awaited is tournament]:
                if _resolve_if_known(promise, session, tournament):
                    waits.pop(promise, None)
            if not waits:
                self._waits.pop(session, None)
        book, due = self._core.deadlines.book, self._core.runtime.now() + GATHER_SECONDS
        self._untold.add(tournament)
        book((self, tournament), due, lambda: in_background(self._tell_followers(tournament)))
        if tournament in self._watchers:
            due += len(tournament.committed.entrants) * _GATHER_SECONDS_PER_ENTRANT
            book(("watchers", tournament), due, partial(self._tell_watchers, tournament))
        self._look_at_projector()

    def _renamed(self, player: Player, _old_name: str) -> None:
        async def tell() -> None:
            for tournament in {*await self._core.tournaments.listed(), *self._watchers}:
                named = [tournament.spec.organiser_id, *tournament.committed.by_player]
                if player.account.id in named:
                    self._changed(tournament)

        in_background(tell())

    async def _tell_followers(self, tournament: Tournament) -> None:
        self._untold.discard(tournament)
        heading, state = self.messages.heading(tournament), tournament.committed
        told_heading, told_state = self._told.get(tournament, (None, state))
        self._told[tournament] = heading, state
        for_all = told_heading is None or _gist(told_heading) != _gist(heading)
        for session, every_result in list(self._followers.items()):
            news = _news(heading, state, session)
            if for_all or every_result or news != _news(heading, told_state, session):
                if not session.closed:
                    session.peer.send(notification("tournament", news))
                await self._core.runtime.give_way()

    def _tell_watchers(self, tournament: Tournament) -> None:
        if watchers := self._watchers.get(tournament):
            changes = self.messages.changes(tournament, since=watchers.told)
            watchers.told = self.messages.rows(tournament)
            _send_to_all(watchers.sessions, notification("tournament_changes", changes))

    def _look_at_projector(self, seconds: float = GATHER_SECONDS) -> None:
        async def tell() -> None:
            projection = await self.projection()
            behind = [session for session, told in self._projectors.items() if told != projection]
            self._projectors |= dict.fromkeys(behind, projection)
            _send_to_all(behind, notification("projector", projection))
            self._look_at_projector(_PROJECTOR_SECONDS)

        if self._projectors:
            due = self._core.runtime.now() + seconds
            self._core.deadlines.book(self, due, lambda: in_background(tell()))

    def _forget(self, session: Session) -> None:
        self._followers.pop(session, None)
        self._projectors.pop(session, None)
        self.unwatch(session)
        for promise in self._waits.pop(session, ()):
            promise.reject(Refusal("not_allowed", "the connection has closed"))


def _send_to_all(sessions: Iterable[Session], message: bytes) -> None:
    for session in list(sessions):
        session.peer.send(message)


def _gist(heading: messages.TournamentHeading) -> dict[str, object]:
    """A heading without the keys that change with every game."""
    has_rounds = heading["format"] in ("swiss", "round_robin")
    return {**heading, "changed_at": None, "round": has_rounds and heading["round"]}


def _news(
    heading: messages.TournamentHeading, state: TournamentState, session: Session
) -> messages.TournamentNews:
    if (entrant := state.by_player.get(session.player_id)) is None:
        return {**heading, "entry": None, "table": None}
    return {**heading, "entry": state.entrants[entrant].status, "table": state.table_of(entrant)}


def _resolve_if_known(
    promise: Promise[int | None], session: Session, tournament: Tournament
) -> bool:
    state = tournament.committed
    entrant = state.by_player.get(session.player_id)
    if (
        entrant is None
        or state.status == "over"
        or state.entrants[entrant].status in ("withdrawn", "removed")
    ):
        promise.resolve(None)
    elif (table := state.table_of(entrant)) is not None:
        promise.resolve(table)
    return promise.done
