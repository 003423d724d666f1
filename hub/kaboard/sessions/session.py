"""A client's session, and the register of all sessions.

A session says who the client is and what they follow. It starts their requests in order, calls the
method of each, and answers each once. RPC, the page and telnet all come in this way, so every
permission is checked in one place.
"""

import inspect
import logging
from collections import OrderedDict, deque
from collections.abc import Callable
from functools import partial
from types import CoroutineType
from typing import Any, Protocol

from kaboard.api import BadOption
from kaboard.computer.levels import BadLevel
from kaboard.core.assembly import Core
from kaboard.core.people.accounts import Account
from kaboard.core.people.roster import Player
from kaboard.core.promise import NOW, Promise, Task
from kaboard.core.signals import Signal
from kaboard.protocol import packing
from kaboard.protocol.errors import Refusal
from kaboard.protocol.framing import Request
from kaboard.protocol.people import Notice, Replacement
from kaboard.protocol.scenes import Form
from kaboard.protocol.tables import InboxItem
from kaboard.records.record import BadRecord
from kaboard.registry import UnknownGame
from kaboard.sessions.method import Method, Order, Role

MAX_PIPELINED = 256
_ADDRESSES_KEPT = 10_000

log = logging.getLogger(__name__)


class Peer(Protocol):
    """What a session needs of its connection."""

    address: str

    @property
    def is_behind(self) -> bool:
        """Whether output is piling up. Once it has gone, the peer calls `Session.caught_up`."""

    def send(self, message: bytes) -> None:
        """Deliver one whole msgpack-RPC message. It must not call back into the hub."""

    def resume(self) -> None:
        """The session has no queue, so it can be given more requests."""

    def hang_up(self) -> None:
        """Close the connection once what was sent has gone out."""


class Session:
    __slots__ = (
        "_pipelining", "_running", "_sessions", "closed", "inbox", "inbox_skips_watched",
        "peer", "player", "player_id", "push", "queue", "role", "scenes", "skipped", "waits",
        "watching",
    )  # fmt: skip

    def __init__(self, sessions: "Sessions", peer: Peer, role: Role) -> None:
        self.peer = peer
        self.role = role
        self.player: Player | None = None
        self.player_id = 0
        """0 until they have said hello."""
        self.push = self.closed = False
        self.scenes: Form | None = None
        self.inbox: list[InboxItem] | None = None
        """As they were last told it, if they follow it."""
        self.inbox_skips_watched = False
        """Whether it leaves out their turns at the tables that they watch."""
        self.watching: set[int] = set()
        self.skipped: set[int] = set()
        """The tables of which a state was left out because the peer was behind."""
        self.waits: dict[Promise[Any], int] = {}
        """Each pending `wait`, and its table."""
        self.queue: deque[Request] | None = None
        """Requests that can't start yet. While there are any, wait for `Peer.resume`."""
        self._sessions = sessions
        self._running = 0
        self._pipelining = False

    @property
    def me(self) -> Player:
        assert self.player is not None, "only methods for players ask who is calling"
        return self.player

    @property
    def is_host(self) -> bool:
        return self.role == "host"

    @property
    def is_in(self) -> bool:
        return self.role != "stranger"

    @property
    def idle(self) -> bool:
        """Whether every request has been answered, but for those in the background."""
        return self.queue is None and not self._running

    def notify(self, method: str, params: object) -> None:
        if self.push:
            self.peer.send(packing.notification(method, params))

    def submit(self, request: Request) -> None:
        if self.closed:
            return
        if self.queue is not None:
            self.queue.append(request)
        elif not self._running or self._may_overlap(request):
            self._start(request)
        else:
            self.queue = deque([request])

    def caught_up(self) -> None:
        """The peer is no longer behind."""
        self._sessions.caught_up.publish(self)

    def close(self) -> None:
        self._sessions.leave(self)

    def _may_overlap(self, request: Request) -> bool:
        method = self._sessions.methods.get(request.method)
        pipelined = method is not None and method.order == "pipelined"
        return pipelined and self._pipelining and self._running < MAX_PIPELINED

    def _start(self, request: Request) -> None:
        """A reply that is ready is sent or held. Any other is made when its outcome is there."""
        method = self._sessions.methods.get(request.method)
        order = method.order if method else "alone"
        awaited: Promise[Any] = NOW
        reply = None
        try:
            outcome = self._call(method, request)
            if type(outcome) is CoroutineType:
                awaited = Task(outcome)
            elif isinstance(outcome, Promise):
                awaited = outcome
            else:
                reply = packing.reply(request.id, outcome)
        except (Exception, SystemExit) as error:
            reply = self._error_reply(request, error)
        if order == "pipelined":
            stored = self._sessions.core.journal.settled()
            if reply is None:  # its answer may be long in coming, and holds up nothing
                awaited.then(partial(self._answer, request, None))
                if not stored.done:
                    self._hold_until(stored, self._go_on, order)
                return
            awaited = stored
        if awaited.done or order == "background":
            awaited.then(partial(self._answer, request, reply))
        else:
            self._hold_until(awaited, partial(self._answer_and_go_on, request, reply), order)

    def _hold_until(
        self, awaited: Promise[Any], then: Callable[[Promise[Any]], None], order: Order
    ) -> None:
        self._running += 1
        self._pipelining = order == "pipelined"
        awaited.then(then)

    def _call(self, method: Method | None, request: Request) -> object:
        """The method's result, or an awaitable of it."""
        if method is None or self.role not in method.open_to:
            raise self._unavailable(request.method, method)
        arguments = [*method.arguments(request.params)]
        if (index := method.table_index) is not None and (number := arguments[index]) is not None:
            if (table := self._sessions.core.tables.at_hand(number)) is None:
                return self._fetch_table_and_call(method, arguments, index)
            arguments[index] = table
        return method.handler(self, *arguments)

    async def _fetch_table_and_call(self, method: Method, arguments: list[Any], index: int) -> Any:
        fetch = self._sessions.core.tables.fetch
        arguments[index] = await fetch(arguments[index], even_suspended=method.even_suspended)
        if self.closed:
            raise Refusal("not_allowed", "the connection has closed")
        outcome = method.handler(self, *arguments)
        return await outcome if inspect.isawaitable(outcome) else outcome

    def _answer_and_go_on(
        self, request: Request, reply: bytes | None, outcome: Promise[Any]
    ) -> None:
        self._answer(request, reply, outcome)
        self._go_on(outcome)

    def _go_on(self, _finished: object) -> None:
        """One running request is done. Start those that were queued behind it."""
        self._running -= 1
        while self.queue and not self.closed:
            if self._running and not self._may_overlap(self.queue[0]):
                return
            self._start(self.queue.popleft())
        self.queue = None
        if not self.closed:
            self.peer.resume()

    def _answer(self, request: Request, reply: bytes | None, outcome: Promise[Any]) -> None:
        if outcome.error is not None:
            reply = self._error_reply(request, outcome.error)
        elif reply is None:
            try:
                reply = packing.reply(request.id, outcome.value)
            except (TypeError, ValueError, OverflowError) as unpackable:
                reply = self._error_reply(request, unpackable)
        if not self.closed:
            self.peer.send(reply)

    def _unavailable(self, name: str, method: Method | None) -> Refusal:
        if method is not None and "player" in method.open_to and not self.is_host:
            return Refusal("not_logged_in", "say hello first")
        if not name:
            return Refusal("bad_request", "a method's name must be a string")
        return Refusal("unknown_method", f"there is no method {name!r:.40}")

    def _error_reply(self, request: Request, error: BaseException) -> bytes:
        if isinstance(error, Refusal):
            refusal = error
        elif isinstance(error, UnknownGame):
            refusal = Refusal("not_found", str(error))
        elif isinstance(error, BadOption | BadLevel | BadRecord):
            refusal = Refusal("bad_request", str(error))
        else:
            game = self._game_concerned(request.params)
            culprit = f"the plugin of {game}" if game else "the hub"
            log.error("%s failed in %s", culprit, request.method, exc_info=error)
            refusal = Refusal("internal", f"{culprit} failed; the host's log has the details")
        return packing.error_reply(request.id, refusal)

    def _game_concerned(self, params: object) -> str | None:
        core = self._sessions.core
        match params:
            case [{"game": str(name)}] if name.strip().casefold() in core.registry.games:
                return name.strip().casefold()
            case [{"table": int(number)}]:
                return core.tables.game_at(number)
        return None


class Sessions:
    """The sessions that are in: one for each connected player, and the onlookers."""

    def __init__(self, core: Core) -> None:
        self.core = core
        self.methods: dict[str, Method] = {}
        """What any session may call. The hub fills it in."""
        self.by_player: dict[int, Session] = {}
        self.onlookers: set[Session] = set()
        self.departures: Signal[Session] = Signal()
        self.caught_up: Signal[Session] = Signal()
        self._roster = core.roster
        self._left_from: OrderedDict[int, str] = OrderedDict()
        """By player, the address of their last visit. The latest is last."""
        core.roster.evictions.subscribe(self._evict)

    def named(self, name: str) -> Session | None:
        player = self._roster.named(name)
        return self.by_player.get(player.account.id) if player else None

    def address_of(self, player_id: int) -> str | None:
        """Where someone is, or was when they last left."""
        session = self.by_player.get(player_id)
        return session.peer.address if session else self._left_from.get(player_id)

    def at(self, address: str) -> list[Session]:
        return [c for c in (*self.by_player.values(), *self.onlookers) if c.peer.address == address]

    def enter(self, session: Session, account: Account) -> None:
        older = self.by_player.get(account.id)
        self.by_player[account.id] = session
        session.role = "player"
        session.player, session.player_id = self._roster.arrive(account), account.id
        if older is not None:
            reason = Replacement(message=f"{account.name} has connected from somewhere else")
            self._dismiss(older, packing.notification("replaced", reason))

    def enter_as_onlooker(self, session: Session) -> None:
        session.role = "onlooker"
        self.onlookers.add(session)

    def leave(self, session: Session) -> None:
        """The connection has gone. Requests that have started still take effect."""
        if session.closed:
            return
        session.closed = True
        self.onlookers.discard(session)
        self.departures.publish(session)
        if self.by_player.get(session.player_id) is session:
            del self.by_player[session.player_id]
            self._note_address(session)
            self._roster.depart(session.me)

    def send_away(self, session: Session, why: str) -> None:
        self._dismiss(session, packing.error_notification(Refusal("not_allowed", why)))

    def announce(self, text: str) -> None:
        for session in (*self.by_player.values(), *self.onlookers):
            session.notify("notice", Notice(text=text))

    def _note_address(self, session: Session) -> None:
        self._left_from[session.player_id] = session.peer.address
        self._left_from.move_to_end(session.player_id)
        if len(self._left_from) > _ADDRESSES_KEPT:
            self._left_from.popitem(last=False)

    def _evict(self, player: Player, why: str) -> None:
        if (session := self.by_player.get(player.account.id)) is not None:
            self.send_away(session, why)

    def _dismiss(self, session: Session, farewell: bytes) -> None:
        if not session.closed:
            session.peer.send(farewell)
            self.leave(session)
            session.peer.hang_up()
