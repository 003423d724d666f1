"""Carries chat, tells of opponents who are gone for good, and ends the locked consoles."""

from collections.abc import Iterable

from kaboard.core.assembly import Core
from kaboard.core.people.chat import Chat, Line
from kaboard.core.people.names import shown_name
from kaboard.core.people.roster import Player
from kaboard.core.tables.table import Table
from kaboard.feeds.tables import TableFeed
from kaboard.protocol.packing import notification
from kaboard.protocol.people import ChatLine, Notice, Retraction
from kaboard.sessions.session import Session, Sessions

_CHECK_KEYS_SECONDS = 2.0
"""Keys run out by the calendar, which may have jumped while the machine slept."""


def chat_line(line: Line) -> ChatLine:
    message = ChatLine(name=line.name, text=line.text, table=line.table)
    if line.to is not None:
        message["to"] = line.to
    if (shown := shown_name(line.name)) != line.name:
        message["shown_name"] = shown
    return message


class ChatFeed:
    def __init__(self, chat: Chat, sessions: Sessions, tables: TableFeed) -> None:
        self._chat = chat
        self._sessions = sessions
        self._tables = tables
        chat.retractions.subscribe(self._retract)

    def pass_on(self, line: Line, table: Table | None) -> None:
        message = notification("chat", chat_line(line))
        for listener in self._listeners(line, table):
            if listener.push and self._chat.reaches(line.name, listener.player_id):
                listener.peer.send(message)

    def _listeners(self, line: Line, table: Table | None) -> Iterable[Session]:
        if line.to is not None:
            return filter(None, map(self._sessions.named, (line.name, line.to)))
        return self._sessions.by_player.values() if table is None else self._tables.listeners(table)

    def _retract(self, name: str) -> None:
        for session in (*self._sessions.by_player.values(), *self._sessions.onlookers):
            session.notify("retract", Retraction(name=name))


class LeaverNotices:
    """Tells people that an opponent is banned or has signed out for good, so they needn't wait."""

    def __init__(self, core: Core, sessions: Sessions) -> None:
        self._core = core
        self._sessions = sessions
        core.sanctions.bans.subscribe(self._tell_of_ban)
        core.roster.presence.subscribe(self._tell_of_sign_out)

    def _tell_of_ban(self, name: str) -> None:
        if player := self._core.roster.named(name):
            self._tell(player, "was removed by the host")

    def _tell_of_sign_out(self, player: Player) -> None:
        if player.gone_since is not None and player.account.is_abandoned:
            self._tell(player, "has signed out")

    def _tell(self, gone: Player, what: str) -> None:
        for table in self._core.tables.tables_of(gone.account.id):
            state, spec = table.committed, table.spec
            if state.status != "playing" or not (own_seats := state.seats_of(gone.account.id)):
                continue
            for who, seats in state.people.items():
                is_rival = not {*seats} & {*spec.team_of(own_seats[0])}
                may_claim = is_rival and spec.terms.tournament is None
                text = f"{gone.account.name} {what}, and won't be back at table {spec.number}."
                if who != gone.account.id and (session := self._sessions.by_player.get(who)):
                    advice = " You can claim the win now." * may_claim
                    session.notify("notice", Notice(text=text + advice))


class KeyHolders:
    """The consoles and projectors that a console key has let in. None outlasts its key."""

    def __init__(self, core: Core, sessions: Sessions) -> None:
        self._core = core
        self._sessions = sessions
        self._keys: dict[Session, str] = {}
        sessions.departures.subscribe(self._forget)

    def __contains__(self, session: Session) -> bool:
        return session in self._keys

    def add(self, session: Session, key: str) -> None:
        self._keys[session] = key
        self._book_check()

    async def lock(self, caller: Session, *, every_key: bool) -> None:
        """End the caller's key, or all. The caller stays connected for the answer, as nobody."""
        if (key := self._keys.pop(caller, None)) is not None:
            caller.role = "stranger"
        if key is not None or every_key:
            stored = self._core.console_keys.end(None if every_key else key)
            self._check()
            await stored

    def _forget(self, session: Session) -> None:
        self._keys.pop(session, None)

    def _check(self) -> None:
        for session, key in [*self._keys.items()]:
            if not self._core.console_keys.is_valid(key):
                why = "the console is locked; for a new link, run: kaboard admin console"
                self._sessions.send_away(session, why)
        self._book_check()

    def _book_check(self) -> None:
        if self._keys:
            due = self._core.runtime.now() + _CHECK_KEYS_SECONDS
            self._core.deadlines.book(self, due, self._check)
