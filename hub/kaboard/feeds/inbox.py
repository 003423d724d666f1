"""Tells players what waits for them: their inbox, if they follow it, and invitations."""

from kaboard.core.assembly import Core
from kaboard.core.people.names import shown_name
from kaboard.core.promise import Promise
from kaboard.core.tables.inbox import InboxEntry, owed_the_result
from kaboard.core.tables.table import Table
from kaboard.feeds.tables import TableFeed
from kaboard.protocol.tables import InboxItem, InboxNews, Invitation
from kaboard.sessions.session import Session, Sessions


class InboxFeed:
    def __init__(self, core: Core, sessions: Sessions, tables: TableFeed) -> None:
        self._core = core
        self._inbox = core.inbox
        self._sessions = sessions.by_player
        self._runtime = core.runtime
        self._due: dict[Session, None] = {}
        core.seating.invitations.subscribe(self._invite)
        core.ledger.endings.subscribe(self.note_ending)
        core.ledger.status_changes.subscribe(self.refresh_quitters)
        core.inbox.changes.subscribe(self.refresh)
        tables.inbox_changes.subscribe(self.refresh)
        tables.endings_shown.subscribe(core.inbox.note_seen)

    def items(self, caller: Session, *, follow: bool, skip_watched: bool) -> list[InboxItem]:
        skipped = caller.watching if skip_watched else ()
        items = [
            _message(item)
            for item in self._inbox.of(caller.me.account)
            if not (item.needs == "move" and item.table in skipped)
        ]
        if follow:
            caller.inbox, caller.inbox_skips_watched = items, skip_watched
        return items

    def refresh(self, player_id: int) -> None:
        """All the changes of one moment make one notification."""
        caller = self._sessions.get(player_id)
        if caller is not None and caller.inbox is not None:
            if not self._due:
                self._runtime.soon(self._tell)
            self._due[caller] = None

    def refresh_quitters(self, table: Table) -> None:
        """Whoever has left their seat to the computer has no more turns there."""
        for seated in table.committed.conduct.quitters:
            self.refresh(seated.player_id or 0)

    def note_ending(self, table: Table) -> None:
        number = table.spec.number
        sessions = filter(None, map(self._sessions.get, owed_the_result(table.pending)))
        looking = [c for c in sessions if number in c.watching or number in c.waits.values()]
        self._inbox.note_ending(table, [caller.player_id for caller in looking])

    def _invite(self, player_id: int, table: Table) -> None:
        sender, spec, chat = self._core.roster.by_id[player_id], table.spec, self._core.chat
        terms = spec.terms
        invitation = Invitation(
            name=sender.account.name,
            table=spec.number,
            game=terms.game,
            options=terms.options,
            clock=terms.clock and str(terms.clock),
        )
        if (shown := shown_name(sender.account.name)) != sender.account.name:
            invitation["shown_name"] = shown

        def once_stored(stored: Promise[None]) -> None:
            for invited in {*spec.invited.values()} if stored.error is None else ():
                guest = self._sessions.get(invited)
                is_heard = chat.reaches(sender.account.name, invited)
                if guest and guest.push and is_heard and chat.count_message(sender):
                    guest.notify("invited", invitation)

        self._core.journal.settled().then(once_stored)

    def _tell(self) -> None:
        due, self._due = self._due, {}
        for caller in due:
            if caller.closed:
                continue
            told = caller.inbox
            items = self.items(caller, follow=True, skip_watched=caller.inbox_skips_watched)
            if items != told:
                caller.notify("inbox", InboxNews(items=items))


def _message(item: InboxEntry) -> InboxItem:
    message = InboxItem(table=item.table, game=item.game, needs=item.needs, names=item.names)
    if (
        item.needs != "move"
        and item.names
        and (shown := shown_name(item.names[0])) != item.names[0]
    ):
        message["shown_name"] = shown
    if item.rematch_of is not None:
        message["rematch_of"] = item.rematch_of
    if item.terms is not None:
        message["options"] = item.terms.options
        if item.terms.clock:
            message["clock"] = str(item.terms.clock)
    return message
