"""All that waits for a player: turns, offers, invitations, and endings that they missed."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from kaboard.core.archive import Archive
from kaboard.core.journal import Journal
from kaboard.core.people.accounts import Account
from kaboard.core.promise import Promise
from kaboard.core.signals import Signal
from kaboard.core.tables.index import TableIndex
from kaboard.core.tables.invitations import Invitations
from kaboard.core.tables.offers import still_to_agree
from kaboard.core.tables.state import TableState
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms

Need = Literal["move", "undo", "draw", "invitation", "result"]
RESULTS_KEPT = 20


class InboxEntry(NamedTuple):
    table: int
    game: str
    needs: Need
    names: list[str]
    """Who asks or invites, or for a move, the other players."""
    rematch_of: int | None = None
    terms: Terms | None = None
    """Only an invitation has them."""


class MissedEnding(NamedTuple):
    """The journal's entry for an ending that a player has missed, or has now seen."""

    player_id: int
    table: int
    is_seen: bool


class Inbox:
    """Only the missed endings are stored. The rest is read off the tables when it is asked for."""

    def __init__(
        self, archive: Archive, journal: Journal, tables: TableIndex, invitations: Invitations
    ) -> None:
        self.changes: Signal[int] = Signal()
        """The invitations or missed endings of this player may have changed."""
        self._archive = archive
        self._journal = journal
        self._tables = tables
        self._invitations = invitations
        self._being_seen: set[MissedEnding] = set()
        invitations.changes.subscribe(self.changes.publish)

    def of(self, account: Account) -> list[InboxEntry]:
        """Oldest table first."""
        items = [
            it for table in self._tables.tables_of(account.id) for it in _at(table, account.id)
        ]
        items += (
            _item(table, "invitation", _others(table, account.id))._replace(
                rematch_of=table.rematch_of, terms=table.spec.terms
            )
            for table in self._invitations.of(account)
        )
        items += (InboxEntry(*missed, "result", []) for missed in self._missed(account.id).items())
        return sorted(items, key=lambda item: item.table)

    def note_ending(self, table: Table, witnesses: Collection[int]) -> None:
        """The table has just finished. All but these players and the last mover have missed it."""
        state = table.pending
        by_a_move = state.ending is not None and state.ending.reason == "rules"
        last_mover = state.last_move.event.seat if by_a_move and state.last_move else None
        for player_id in owed_the_result(state):
            if player_id not in witnesses and last_mover not in state.seats_of(player_id):
                self._journal.save(MissedEnding(player_id, table.spec.number, is_seen=False))

    def note_seen(self, player_id: int, table: Table) -> None:
        seen = MissedEnding(player_id, table.spec.number, is_seen=True)

        def once_settled(_: Promise[None]) -> None:
            self._being_seen.discard(seen)
            self.changes.publish(player_id)

        if player_id in owed_the_result(table.committed) and seen.table in self._missed(player_id):
            self._being_seen.add(seen)
            self._journal.save(seen).then(once_settled)

    def _missed(self, player_id: int) -> dict[int, str]:
        return {
            number: game
            for number, game in self._archive.missed_endings(player_id)
            if MissedEnding(player_id, number, is_seen=True) not in self._being_seen
        }


def owed_the_result(state: TableState) -> set[int]:
    """A table's players, with any who lost their seat to the computer without resigning."""
    quitters = zip(state.conduct.quitters, state.conduct.quitting_reasons, strict=True)
    unseated = (it.player_id for it, why in quitters if why != "resign")
    return {*state.people, *filter(None, unseated)}


def _at(table: Table, player_id: int) -> Iterator[InboxEntry]:
    state = table.committed
    seats = set(state.seats_of(player_id))
    for what, offer in state.offers.standing.items():
        if not seats.isdisjoint(still_to_agree(state, offer.agreed)):
            yield _item(table, what, [state.names[offer.seat]])
    if not seats.isdisjoint(state.movers):
        yield _item(table, "move", _others(table, player_id))


def _item(table: Table, needs: Need, names: list[str]) -> InboxEntry:
    return InboxEntry(table.spec.number, table.spec.terms.game, needs, names)


def _others(table: Table, player_id: int) -> list[str]:
    """The other people at a table, or if there are none, its computers."""
    others = [it for it in table.committed.seats if it and it.player_id != player_id]
    people = [it for it in others if it.player_id is not None]
    return [*dict.fromkeys(it.name for it in people or others)]
