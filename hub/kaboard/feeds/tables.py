"""Who sits at, watches or waits on each table, and telling them what has changed."""

import logging
from functools import partial
from typing import TypeVar, cast

from kaboard.core.assembly import Core
from kaboard.core.people.roster import Player
from kaboard.core.promise import NOW, Promise, in_background
from kaboard.core.signals import Signal
from kaboard.core.tables.table import Table
from kaboard.feeds.states import States
from kaboard.protocol.errors import Refusal
from kaboard.protocol.packing import notification, packed
from kaboard.protocol.people import Notice
from kaboard.protocol.tables import State
from kaboard.sessions.session import Session, Sessions

K = TypeVar("K")
V = TypeVar("V")

log = logging.getLogger(__name__)


class TableFeed:
    def __init__(self, core: Core, sessions: Sessions, states: States) -> None:
        self.inbox_changes: Signal[int] = Signal()
        """A player who follows their inbox has had news of one of their tables."""
        self.endings_shown: Signal[int, Table] = Signal()
        """A player has asked for the state of a finished table."""
        self._limits = core.settings.limits
        self._tables = core.tables
        self._sessions = sessions.by_player
        self._invitations = core.invitations
        self._journal = core.journal
        self._states = states
        self._runtime = core.runtime
        self._watchers: dict[int, dict[Session, None]] = {}
        self._waiters: dict[int, dict[Promise[State], Session]] = {}
        sessions.departures.subscribe(self._forget)
        sessions.caught_up.subscribe(self._catch_up)
        core.play.news.subscribe(self.publish)
        core.ledger.seat_losses.subscribe(self._keep_as_watcher)
        core.roster.presence.subscribe(self._publish_tables_of)
        core.roster.presence.subscribe(self._remind_of_suspended_tables)
        core.roster.registrations.subscribe(self._publish_tables_of)

    def state(self, caller: Session, table: Table) -> State:
        if table.committed.finished:
            self.endings_shown.publish(caller.player_id, table)
        return self._states.state(table, caller.player_id, caller.scenes)

    def watch(self, caller: Session, table: Table) -> None:
        number, limit = table.spec.number, self._limits.tables_per_player
        if number not in caller.watching and len(caller.watching) >= limit:
            for finished in caller.watching - self._tables.unfinished.keys():
                self.stop_watching(caller, finished)
            if len(caller.watching) >= limit:
                raise Refusal("limit", f"you can watch at most {limit} tables at once")
        self._add_watcher(caller, number)

    def stop_watching(self, caller: Session, number: int) -> None:
        caller.watching.discard(number)
        caller.skipped.discard(number)
        _discard(self._watchers, number, caller)
        self._note_watching(caller)

    def wait(self, caller: Session, table: Table) -> Promise[State]:
        """The state, once it is the caller's turn or the table has finished."""
        if not _wait_is_over(table, caller):
            self.check_may_wait(caller)
        promise: Promise[State] = Promise()
        self._start_waiting(caller, table, promise, NOW)
        return promise

    def wait_once_stored(self, caller: Session, table: Table) -> Promise[State]:
        """As `wait`, from when all that is pending now has been committed."""
        promise: Promise[State] = Promise()
        self._journal.settled().then(partial(self._start_waiting, caller, table, promise))
        return promise

    def check_may_wait(self, caller: Session) -> None:
        if len(caller.waits) >= (limit := self._limits.pending_waits):
            raise Refusal("limit", f"a connection may have {limit} waits pending")

    def listeners(self, table: Table) -> list[Session]:
        seated = filter(None, map(self._sessions.get, table.committed.people))
        return [*dict.fromkeys([*seated, *self._watchers.get(table.spec.number, ())])]

    def publish(self, table: Table, *, minor: bool = False) -> None:
        """Tell the players, then the watchers, then whoever waits.

        A watcher who is behind is skipped until they catch up, and so is a player if it is `minor`.
        """
        number, shown = table.spec.number, table.committed
        if table.plugin is None:
            self._refuse_waits(table)
            return
        try:
            for player_id in shown.people:
                caller = self._sessions.get(player_id)
                if caller is not None and caller.push and not (minor and _skips(caller, number)):
                    state = self._states.state(table, player_id, caller.scenes)
                    caller.peer.send(notification("state", state))
                    if caller.inbox is not None and _may_change_inbox(caller, table):
                        self.inbox_changes.publish(player_id)
            if number in self._watchers:
                self._tell_watchers(table)
            if number in self._waiters:
                self._end_waits(table)
        except (Exception, SystemExit):
            log.exception("the plugin of %s failed to show a table", table.spec.terms.game)

    def _add_watcher(self, caller: Session, number: int) -> None:
        caller.watching.add(number)
        self._watchers.setdefault(number, {})[caller] = None
        self._note_watching(caller)

    def _keep_as_watcher(self, player_id: int, table: Table) -> None:
        """Otherwise they would hear no more of the table, not even that their seat has gone."""
        if (session := self._sessions.get(player_id)) and session.push:
            self._add_watcher(session, table.spec.number)

    def _note_watching(self, caller: Session) -> None:
        if caller.inbox_skips_watched:
            self.inbox_changes.publish(caller.player_id)

    def _publish_tables_of(self, player: Player) -> None:
        async def one_by_one() -> None:
            for table in (*self._tables.tables_of(player.account.id), *invited_to):
                await self._runtime.give_way()
                self.publish(table, minor=True)

        invited_to = self._invitations.of(player.account)
        if player.tables or invited_to:  # later, so that the reply to their hello comes first
            self._runtime.soon(lambda: in_background(one_by_one()))

    def _remind_of_suspended_tables(self, player: Player) -> None:
        def tell() -> None:
            if session := self._sessions.get(player.account.id):
                for table in self._tables.suspended_tables_of(player.account.id):
                    session.notify("notice", suspension_notice(table))

        if self._tables.suspended:
            self._runtime.soon(tell)  # so that the reply to their hello comes first

    def _catch_up(self, caller: Session) -> None:
        """Send a caller the latest state of each table that they fell behind on."""

        async def one_by_one() -> None:
            for number in sorted(caller.skipped):
                await self._runtime.give_way()
                table = await self._tables.fetch(number)
                if number in caller.skipped and not _skips(caller, number):
                    caller.notify("state", self.state(caller, table))

        in_background(one_by_one())

    def _start_waiting(
        self, caller: Session, table: Table, promise: Promise[State], stored: Promise[None]
    ) -> None:
        if stored.error is not None or caller.closed:
            promise.reject(stored.error or Refusal("not_allowed", "the connection has closed"))
        elif _wait_is_over(table, caller):
            promise.resolve(self.state(caller, table))
        else:
            caller.waits[promise] = table.spec.number
            self._waiters.setdefault(table.spec.number, {})[promise] = caller

    def _tell_watchers(self, table: Table) -> None:
        number, people = table.spec.number, table.committed.people
        messages: dict[object, bytes] = {}
        for caller in self._watchers[number]:
            if caller.push and caller.player_id not in people and not _skips(caller, number):
                if (version := _version_for(caller, table)) not in messages:
                    state = self._states.state(table, caller.player_id, caller.scenes)
                    messages[version] = notification("state", state)
                caller.peer.send(messages[version])

    def _end_waits(self, table: Table) -> None:
        number, shown = table.spec.number, table.committed
        for_watchers: dict[object, State] = {}
        for promise, caller in [*self._waiters[number].items()]:
            if not _wait_is_over(table, caller):
                continue
            _discard(self._waiters, number, promise)
            del caller.waits[promise]
            if caller.player_id in shown.people:
                promise.resolve(self._states.state(table, caller.player_id, caller.scenes))
                continue
            if (version := _version_for(caller, table)) not in for_watchers:
                state = self._states.state(table, caller.player_id, caller.scenes)
                for_watchers[version] = cast(State, packed(state))
            promise.resolve(for_watchers[version])

    def _refuse_waits(self, table: Table) -> None:
        for promise, caller in self._waiters.pop(table.spec.number, {}).items():
            del caller.waits[promise]
            promise.reject(Refusal("not_found", table.suspended_because))

    def _forget(self, caller: Session) -> None:
        for number in list(caller.watching):
            self.stop_watching(caller, number)
        for promise, number in list(caller.waits.items()):
            _discard(self._waiters, number, promise)
            promise.reject(Refusal("not_allowed", "the connection has closed"))


def suspension_notice(table: Table) -> Notice:
    reason = table.suspended_because
    return Notice(text=f"Your game is suspended: {reason}. You can still get its record.")


def _version_for(watcher: Session, table: Table) -> object:
    """Watchers for whom this is equal get the same state, which is then packed only once."""
    shown = table.committed
    # Who may join differs, and so does the outcome for someone who gave up their seat.
    is_personal = shown.status == "open" or (shown.ending and shown.ending.gave_up)
    return watcher.player_id if is_personal else None, watcher.scenes


def _may_change_inbox(follower: Session, table: Table) -> bool:
    """False for a plain move at a watched table, which spares most moves two more messages."""
    number, shown = table.spec.number, table.committed
    if not (follower.inbox_skips_watched and number in follower.watching):
        return True
    is_listed = any(item["table"] == number for item in follower.inbox or ())
    return is_listed or bool(shown.offers.standing) or shown.status != "playing"


def _skips(caller: Session, number: int) -> bool:
    """Whether to leave out a state for a client that is behind. Its session notes the table."""
    is_behind = caller.peer.is_behind
    (caller.skipped.add if is_behind else caller.skipped.discard)(number)
    return is_behind


def _wait_is_over(table: Table, caller: Session) -> bool:
    state = table.committed
    if not state.movers:
        return state.finished
    return state.seat_for(caller.player_id) in state.movers


def _discard(index: dict[int, dict[K, V]], number: int, member: K) -> None:
    members = index.get(number)
    if members is not None:
        members.pop(member, None)
        if not members:
            del index[number]
