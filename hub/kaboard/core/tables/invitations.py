"""Seats that are kept for someone. An invitation lasts for as long as its seat is free.

A seat is kept for a player, by id, if anyone had the name when the table was opened. Only
otherwise is it kept for the name, and so for whoever arrives under it. Either way, whoever has the
token of its link can take it, under any name.
"""

from kaboard.core.people.accounts import Account
from kaboard.core.people.chat import Chat
from kaboard.core.people.names import name_key
from kaboard.core.people.roster import Roster
from kaboard.core.people.sanctions import Sanctions
from kaboard.core.signals import Signal
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.protocol.errors import Refusal

Invitee = int | str
"""A player's id, or the key of a name."""


class Invitations:
    def __init__(
        self, roster: Roster, sanctions: Sanctions, chat: Chat, tables: TableIndex, ledger: Ledger
    ) -> None:
        self.changes: Signal[int] = Signal()
        """The invitations of this player, who is here, may have changed."""
        self._roster = roster
        self._chat = chat
        self._tables = tables
        self._ledger = ledger
        self._numbers: dict[Invitee, set[int]] = {}
        self._invitees: dict[int, set[Invitee]] = {}
        ledger.status_changes.subscribe(self._refile)
        sanctions.bans.subscribe(self._close_those_for)
        for table in tables.open.values():
            self._refile(table)

    def of(self, account: Account) -> list[Table]:
        numbers = {n for who in _aliases(account) for n in self._numbers.get(who, ())}
        tables = (self._tables.open[number] for number in sorted(numbers))
        return [
            table
            for table in tables
            if not table.committed.seats_of(account.id)
            and all(self._chat.reaches(name, account.id) for name in table.committed.names if name)
        ]

    def decline(self, account: Account, table: Table) -> None:
        """The table closes, since it was set up for these people."""
        if not (kept := kept_seats(account, table)) or table.pending.seats_of(account.id):
            raise Refusal("not_allowed", f"table {table.spec.number} keeps no seat for you")
        self._ledger.close(table, "declined", kept[0])

    def _close_those_for(self, name: str) -> None:
        for table in [self._tables.open[number] for number in self._invitees]:
            for seat in invitees(table, table.pending):
                if name_key(table.spec.reserved[seat] or "") == name_key(name):
                    self._ledger.close(table, "cannot_come", seat)
                    break

    def _refile(self, table: Table) -> None:
        number = table.spec.number
        before = self._invitees.pop(number, set())
        after = (
            {*invitees(table, table.committed).values()} if number in self._tables.open else set()
        )
        if after:
            self._invitees[number] = after
        for who in after - before:
            self._numbers.setdefault(who, set()).add(number)
        for who in before - after:
            self._numbers[who].remove(number)
            if not self._numbers[who]:
                del self._numbers[who]
        for who in before | after:
            if (player_id := present(self._roster, who)) is not None:
                self.changes.publish(player_id)


def invitees(table: Table, state: TableState) -> dict[int, Invitee]:
    """By seat, whom each free seat is kept for."""
    spec = table.spec
    return {
        seat: spec.invited.get(seat) or name_key(name)
        for seat, name in enumerate(spec.reserved)
        if state.status == "open" and name is not None and state.seats[seat] is None
    }


def kept_seats(account: Account, table: Table) -> list[int]:
    aliases = _aliases(account)
    return [seat for seat, who in invitees(table, table.pending).items() if who in aliases]


def unused_tokens(table: Table, state: TableState) -> dict[int, str]:
    """By seat. A token works once, so not again after its holder has left the seat."""
    free = invitees(table, state).keys() - state.vacated
    return {seat: token for seat, token in table.spec.tokens.items() if seat in free}


def present(roster: Roster, who: Invitee) -> int | None:
    """The id of the player who is meant, if they are here."""
    player = roster.named(who) if isinstance(who, str) else roster.by_id.get(who)
    return player.account.id if player and player.account.id in roster.here else None


def _aliases(account: Account) -> tuple[int, str]:
    return account.id, name_key(account.name)
