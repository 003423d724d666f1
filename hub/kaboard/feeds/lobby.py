"""The lobby: bounded lists of tables, people and bots, pushed to those who follow them."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from kaboard.core.assembly import Core
from kaboard.core.people.names import name_key, shown_name
from kaboard.core.people.roster import Player
from kaboard.core.promise import in_background
from kaboard.core.signals import Signal
from kaboard.core.tables.ratings import Rating
from kaboard.core.tables.table import Table
from kaboard.feeds.states import States
from kaboard.protocol.lobby import Lobby, LobbyCounts, StayingBot, Visitor
from kaboard.protocol.packing import notification, packed
from kaboard.sessions.session import Session, Sessions

MOST_LISTED = 60
PUSH_SECONDS = 1.0
"""The least time between two pushes."""
_WITH_A_PERSON, _ATTENDED, _HALF_DESERTED, _DESERTED = _RANKS = range(4)


class StayingBots:
    """The bots that are staying for people to challenge, with their games and ratings."""

    def __init__(self, core: Core, sessions: Sessions) -> None:
        self.changes: Signal[()] = Signal()
        self._archive = core.archive
        self._sessions = sessions
        self._ratings: dict[Session, dict[str, int | None]] = {}
        """Each bot's rating in each game that it plays."""
        sessions.departures.subscribe(self._forget)
        core.journal.stored.subscribe(self._note_ratings)

    def add(self, caller: Session, games: Sequence[str]) -> None:
        """The bot is listed until its connection closes."""
        found = {game: self._archive.rating(game, caller.me.account.name) for game in games}
        self._ratings[caller] = {game: one.points if one else None for game, one in found.items()}
        self.changes.publish()

    def listing(self) -> list[StayingBot]:
        games = {caller.me.account.name: ratings for caller, ratings in self._ratings.items()}
        return [{"name": name, "games": games[name]} for name in sorted(games, key=name_key)]

    def _forget(self, caller: Session) -> None:
        if self._ratings.pop(caller, None) is not None:
            self.changes.publish()

    def _note_ratings(self, entries: Sequence[object]) -> None:
        for entry in entries if self._ratings else ():
            if type(entry) is not Rating or (caller := self._sessions.named(entry.name)) is None:
                continue
            if entry.game in (ratings := self._ratings.get(caller, {})):
                ratings[entry.game] = entry.points
                self.changes.publish()


class LobbyFeed:
    def __init__(self, core: Core, sessions: Sessions, bots: StayingBots, states: States) -> None:
        roster = self._roster = core.roster
        self._tables = core.tables
        self._may_join = core.seating.may_join
        self._bots = bots
        self._states = states
        self._deadlines = core.deadlines
        self._runtime = core.runtime
        self._ranked = {
            status: [dict[Table, None]() for _ in _RANKS] for status in ("open", "playing")
        }
        """The tables are kept in listing order, so that making a list needs no sorting."""
        self._rank_of: dict[Table, dict[Table, None]] = {}
        self._followers: dict[Session, dict[str, Any]] = {}
        """Each follower, with the lists that it was last sent."""
        self._shared: dict[str, Any] | None = None
        """The parts that are the same for everyone, or None if something has changed since."""
        self._pushed_at = -math.inf
        core.ledger.status_changes.subscribe(self._refile)
        roster.presence.subscribe(self._refile_tables_of)
        roster.renames.subscribe(lambda _player, _old_name: self._changed())
        bots.changes.subscribe(self._changed)
        sessions.departures.subscribe(self.unfollow)
        for table in core.tables.unfinished.values():
            self._refile(table)

    def lists(self, caller: Session, *, follow: bool) -> Lobby:
        parts = self._shared_parts() | self._own_parts(caller)
        if follow:
            self._followers[caller] = parts
        else:
            self.unfollow(caller)
        return cast(Lobby, parts)

    def unfollow(self, caller: Session) -> None:
        self._followers.pop(caller, None)

    def _refile_tables_of(self, player: Player) -> None:
        for table in self._tables.tables_of(player.account.id):
            self._refile(table)
        self._changed()

    def _refile(self, table: Table) -> None:
        ranked = self._ranked.get(table.committed.status)
        is_listed = table.committed_events and table.plugin
        new = ranked[self._rank(table)] if ranked and is_listed else None
        if new is not (old := self._rank_of.get(table)):
            if old is not None:
                del old[table], self._rank_of[table]
            if new is not None:
                new[table], self._rank_of[table] = None, new
        self._changed()

    def _rank(self, table: Table) -> int:
        people = table.committed.people
        here = [*filter(None, map(self._roster.here.get, people))]
        if len(here) < len(people):
            return _HALF_DESERTED if here else _DESERTED
        return _WITH_A_PERSON if any(p.account.kind == "human" for p in here) else _ATTENDED

    def _changed(self) -> None:
        self._shared = None
        if self._followers:
            due = max(self._runtime.now(), self._pushed_at + PUSH_SECONDS)
            self._deadlines.book(self, due, lambda: in_background(self._push()))

    async def _push(self) -> None:
        self._pushed_at = self._runtime.now()
        shared = self._shared_parts()
        for caller in list(self._followers):
            await self._runtime.give_way()
            if (sent := self._followers.get(caller)) is None:
                continue
            if caller.peer.is_behind:
                self._changed()
                continue
            parts = self._followers[caller] = shared | self._own_parts(caller)
            if news := {key: part for key, part in parts.items() if part != sent[key]}:
                caller.peer.send(notification("lobby", news))

    def _own_parts(self, caller: Session) -> dict[str, Any]:
        listed = itertools.islice(itertools.chain(*self._ranked["open"]), MOST_LISTED)
        return {
            "mine": self._listings(self._tables.tables_of(caller.player_id)),
            "joinable": [it.spec.number for it in listed if self._may_join(caller.player_id, it)],
        }

    def _shared_parts(self) -> dict[str, Any]:
        if self._shared is None:
            open_, playing = self._ranked["open"], self._ranked["playing"]
            tally = LobbyCounts(
                open=sum(map(len, open_)),
                playing=sum(map(len, playing)),
                deserted=len(playing[_DESERTED]),
                people=len(self._roster.here),
            )
            self._shared = {
                "open": self._listings(itertools.chain(*open_)),
                "playing": self._listings(itertools.chain(*playing)),
                "people": packed([*itertools.islice(self._people_then_bots(), MOST_LISTED)]),
                "bots": packed(self._bots.listing()),
                "tally": tally,
            }
        return self._shared

    def _listings(self, tables: Iterable[Table]) -> object:
        return packed([*map(self._states.listing, itertools.islice(tables, MOST_LISTED))])

    def _people_then_bots(self) -> Iterator[Visitor]:
        for kind in ("human", "bot"):
            for player in self._roster.here.values():
                if player.account.kind == kind:
                    visitor = Visitor(name=player.account.name, kind=player.account.kind)
                    if (shown := shown_name(player.account.name)) != player.account.name:
                        visitor["shown_name"] = shown
                    yield visitor
