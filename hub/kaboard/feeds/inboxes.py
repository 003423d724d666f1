"""Keeps the inbox up to date for those who follow theirs, and notes who saw a game end."""

from kaboard.core.runtime import Runtime
from kaboard.core.tables.inbox import Inbox, Item
from kaboard.core.tables.table import Table
from kaboard.feeds.caller import Caller
from kaboard.feeds.callers import Callers
from kaboard.protocol.tables import InboxItem, InboxNews


class Inboxes:
    def __init__(self, inbox: Inbox, callers: Callers, runtime: Runtime) -> None:
        self._inbox = inbox
        self._callers = callers.by_player
        self._runtime = runtime
        self._due: dict[Caller, None] = {}

    def items(self, caller: Caller, *, follow: bool = False) -> list[InboxItem]:
        items = [*map(_message, self._inbox.of(caller.me.account))]
        if follow:
            caller.inbox = items
        return items

    def refresh(self, player_id: int) -> None:
        """All the changes of one moment make one notification."""
        caller = self._callers.get(player_id)
        if caller is not None and caller.inbox is not None:
            if not self._due:
                self._runtime.soon(self._tell)
            self._due[caller] = None

    def refresh_quitters(self, table: Table) -> None:
        """Whoever has left their seat to the computer hears no more of the table."""
        for seated in table.committed.conduct.quitters:
            self.refresh(seated.player_id or 0)

    def note_ending(self, table: Table) -> None:
        number = table.spec.number
        callers = filter(None, map(self._callers.get, table.pending.people))
        looking = [c for c in callers if number in c.watching or number in c.waits.values()]
        self._inbox.note_ending(table, [caller.player_id for caller in looking])

    def _tell(self) -> None:
        due, self._due = self._due, {}
        for caller in due:
            told = caller.inbox
            if not caller.closed and (items := self.items(caller, follow=True)) != told:
                caller.notify("inbox", InboxNews(items=items))


def _message(item: Item) -> InboxItem:
    message = InboxItem(table=item.table, game=item.game, needs=item.needs, names=item.names)
    if item.rematch_of is not None:
        message["rematch_of"] = item.rematch_of
    return message
