"""Carries what people send each other: chat and invitations."""

from kaboard.core.journal import Journal
from kaboard.core.people.chat import Chat, Line
from kaboard.core.people.roster import Roster
from kaboard.core.promise import Promise
from kaboard.core.tables.table import Table
from kaboard.feeds.callers import Callers
from kaboard.feeds.followers import Followers
from kaboard.protocol.packing import notification
from kaboard.protocol.people import ChatLine
from kaboard.protocol.tables import Invitation


class Messenger:
    def __init__(
        self, journal: Journal, roster: Roster, chat: Chat, callers: Callers, followers: Followers
    ) -> None:
        self._journal = journal
        self._roster = roster
        self._chat = chat
        self._callers = callers
        self._followers = followers

    def pass_on(self, line: Line, table: Table | None) -> None:
        everyone = self._callers.by_player.values()
        message = notification("chat", ChatLine(name=line.name, text=line.text, table=line.table))
        for listener in everyone if table is None else self._followers.listeners(table):
            if listener.push and self._chat.reaches(line.name, listener.player_id):
                listener.peer.send(message)

    def invite(self, player_id: int, table: Table) -> None:
        sender, spec = self._roster.by_id[player_id], table.spec
        invitation = Invitation(name=sender.account.name, table=spec.number, game=spec.terms.game)

        def once_stored(stored: Promise[None]) -> None:
            for invited in {*spec.invited.values()} if stored.error is None else ():
                guest = self._callers.by_player.get(invited)
                is_heard = self._chat.reaches(sender.account.name, invited)
                if guest and guest.push and is_heard and self._chat.count_message(sender):
                    guest.notify("invited", invitation)

        self._journal.settled().then(once_stored)
