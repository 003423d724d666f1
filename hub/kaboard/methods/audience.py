"""Who is connected, who looks at which table, and telling them what has changed."""

import logging
from typing import TypeVar

from kaboard import wire
from kaboard.core.lobby import Lobby
from kaboard.core.players import Player, Roster
from kaboard.core.promise import Promise
from kaboard.core.runtime import Runtime
from kaboard.core.table import Table
from kaboard.methods.session import Session
from kaboard.methods.states import heading_fields, moment_fields, whole_state
from kaboard.wire import Packed, Refusal

K = TypeVar("K")
V = TypeVar("V")
_STATE = wire.notification_start("state")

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
        self._headings: dict[int, bytes] = {}
        """Of the games in progress, whose seats can't change."""

    def enter(self, session: Session, player: Player) -> None:
        player_id = player.account.id
        older = self.sessions.get(player_id)
        self.sessions[player_id] = session
        session.player, session.player_id, player.gone_since = player, player_id, None
        if older is not None:
            message = f"{player.account.name} has connected from somewhere else"
            older.dismiss(wire.notification("replaced", {"message": message}))
        self._note_presence(player)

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
            self._note_presence(player)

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
        seat = table.committed.seat_for(session.player_id)
        return Packed(whole_state(table, self._shared_fields(table), seat, session.scenes))

    def listeners(self, table: Table) -> list[Session]:
        """The sessions that take notifications about the table."""
        seated = filter(None, map(self.sessions.get, table.committed.people))
        watching = self._watchers.get(table.spec.number, ())
        return [session for session in dict.fromkeys([*seated, *watching]) if session.push]

    def publish(self, table: Table) -> None:
        number, state = table.spec.number, table.committed
        shared = self._shared_fields(table)
        try:
            for player_id, seats in state.people.items():
                session = self.sessions.get(player_id)
                if session is not None and session.push:
                    seat = seats[0] if len(seats) == 1 else state.seat_for(player_id)
                    session.peer.send(_STATE + whole_state(table, shared, seat, session.scenes))
            if number in self._watchers:
                self._tell_watchers(table, shared)
            if number in self._waiters:
                self._end_waits(table, shared)
        except (Exception, SystemExit):
            log.exception("the plugin of %s failed to show a table", table.spec.game)

    def _tell_watchers(self, table: Table, shared: bytes) -> None:
        people, messages = table.committed.people, dict[bool, bytes]()
        for session in self._watchers[table.spec.number]:
            if session.push and session.player_id not in people:
                scenes = session.scenes
                if scenes not in messages:
                    messages[scenes] = _STATE + whole_state(table, shared, None, scenes)
                session.peer.send(messages[scenes])

    def _end_waits(self, table: Table, shared: bytes) -> None:
        number, answers = table.spec.number, dict[tuple[int | None, bool], Packed]()
        for promise, session in list(self._waiters[number].items()):
            seat = table.committed.seat_for(session.player_id)
            if wait_is_over(table, seat):
                _discard(self._waiters, number, promise)
                del session.waits[promise]
                version = seat, session.scenes
                if version not in answers:
                    answers[version] = Packed(whole_state(table, shared, *version))
                promise.resolve(answers[version])

    def _shared_fields(self, table: Table) -> bytes:
        number = table.spec.number
        if table.committed.status != "playing":
            self._headings.pop(number, None)
            heading = heading_fields(table, self.sessions)
        elif number in self._headings:
            heading = self._headings[number]
        else:
            heading = self._headings[number] = heading_fields(table, self.sessions)
        return heading + moment_fields(table, self._runtime.now)

    def _note_presence(self, player: Player) -> None:
        """Someone has come or gone."""
        for number in player.tables:
            self._headings.pop(number, None)
        self._runtime.soon(lambda: self._publish_tables_of(player))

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
