"""Carries each line of chat to those who may hear it."""

from kaboard.core.people.chat import Chat, Line
from kaboard.core.tables.table import Table
from kaboard.feeds.tables import TableFeed
from kaboard.protocol.packing import notification
from kaboard.protocol.people import ChatLine
from kaboard.sessions.session import Sessions


class ChatFeed:
    def __init__(self, chat: Chat, sessions: Sessions, tables: TableFeed) -> None:
        self._chat = chat
        self._sessions = sessions
        self._tables = tables

    def pass_on(self, line: Line, table: Table | None) -> None:
        everyone = self._sessions.by_player.values()
        message = notification("chat", ChatLine(name=line.name, text=line.text, table=line.table))
        for listener in everyone if table is None else self._tables.listeners(table):
            if listener.push and self._chat.reaches(line.name, listener.player_id):
                listener.peer.send(message)
