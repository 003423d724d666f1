"""Who is connected, who looks at which table, and telling them what has changed."""

import logging
from collections.abc import Iterator
from typing import TypeVar

from kaboard import wire
from kaboard.core.lobby import Lobby
from kaboard.core.players import Player, Roster
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.core.table import Table
from kaboard.methods.session import Session
from kaboard.methods.states import Portrait
from kaboard.wire import Packed, Refusal

K = TypeVar("K")
V = TypeVar("V")

log = logging.getLogger(__name__)


class Audience:
    def __init__(self, lobby: Lobby, roster: Roster, runtime: Runtime) -> None:
        self._lobby = lobby
        self._roster = roster
        self._runtime = runtime
        self.sessions: dict[int | None, Session] = {}
        """By player id."""
        self._watchers: dict[int, dict[Session, None]] = {}
        self._waiters: dict[int, dict[Promise[Packed], Session]] = {}

    def enter(self, session: Session, player: Player) -> None:
        player_id = player.account.id
        older = self.sessions.get(player_id)
        self.sessions[player_id] = session
        session.player, session.player_id, player.gone_since = player, player_id, None
        if older is not None:
            message = f"{player.account.name} has connected from somewhere else"
            older.dismiss(wire.notification("replaced", {"message": message}))
        self._runtime.soon(lambda: self._publish_tables_of(player))

    def leave(self, session: Session) -> None:
        for number in list(session.watching):
            self.stop_watching(session, number)
        for promise, number in list(session.waits.items()):
            _discard(self._waiters, number, promise)
            promise.reject(Refusal("not_allowed", "the connection has closed"))
        player = session.player
        if player is not None and self.sessions.get(session.player_id) is session:
            del self.sessions[session.player_id]
            player.gone_since = self._runtime.now()
            self._roster.forget_if_idle(player)
            self._runtime.soon(lambda: self._publish_tables_of(player))

    def watch(self, session: Session, number: int) -> None:
        session.watching[number] = None
        self._watchers.setdefault(number, {})[session] = None

    def stop_watching(self, session: Session, number: int) -> None:
        session.watching.pop(number, None)
        _discard(self._watchers, number, session)

    def wait(self, session: Session, table: Table) -> Promise[Packed]:
        promise: Promise[Packed] = Promise()
        session.waits[promise] = table.spec.number
        self._waiters.setdefault(table.spec.number, {})[promise] = session
        return promise

    def state(self, session: Session, table: Table) -> Packed:
        portrait = Portrait(table, self.sessions, self._runtime.now())
        return portrait.for_seat(table.committed.seat_for(session.player_id), session.scenes)

    def listeners(self, table: Table) -> Iterator[tuple[Session, int | None]]:
        """Each session that takes notifications about the table, and its seat."""
        state = table.committed
        people = state.people()
        for player_id in people:
            session = self.sessions.get(player_id)
            if session is not None and session.push:
                yield session, state.seat_for(player_id)
        for session in self._watchers.get(table.spec.number, ()):
            if session.push and session.player_id not in people:
                yield session, None

    def publish(self, table: Table) -> None:
        try:
            self._publish(table)
        except (Exception, SystemExit):
            log.exception("the plugin of %s failed to show a table", table.spec.game)

    def _publish(self, table: Table) -> None:
        number, state = table.spec.number, table.committed
        portrait = Portrait(table, self.sessions, self._runtime.now())
        messages: dict[tuple[int | None, bool], bytes] = {}
        for session, seat in self.listeners(table):
            version = seat, session.scenes
            if version not in messages:
                messages[version] = wire.notification("state", portrait.for_seat(*version))
            session.peer.send(messages[version])
        if number in self._waiters:
            for promise, session in list(self._waiters[number].items()):
                seat = state.seat_for(session.player_id)
                if wait_is_over(table, seat):
                    _discard(self._waiters, number, promise)
                    del session.waits[promise]
                    promise.resolve(portrait.for_seat(seat, session.scenes))

    def _publish_tables_of(self, player: Player) -> None:
        for number in sorted(player.tables):
            table = self._lobby.unfinished.get(number)
            if table is not None and table.committed_events:
                self.publish(table)


def wait_is_over(table: Table, seat: int | None) -> bool:
    state = table.committed
    return state.finished or (seat is not None and seat == state.to_move)


def _discard(index: dict[int, dict[K, V]], number: int, member: K) -> None:
    members = index.get(number)
    if members is not None:
        members.pop(member, None)
        if not members:
            del index[number]
