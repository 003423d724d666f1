"""Puts running tables onto a plugin that has been loaded again."""

from collections.abc import Collection
from dataclasses import replace

from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.lobby import Lobby
from kaboard.core.tables.table import Table


def reopen(games: Collection[str], lobby: Lobby, ledger: Ledger) -> list[Table]:
    """Replay each table of these games, none with a pending change. Returns those now shelved."""
    lobby.forget_finished()
    tables = [*lobby.unfinished.values(), *lobby.shelved.values()]
    newly_shelved = []
    for table in (table for table in tables if table.spec.terms.game in games):
        fresh, was_running = lobby.rebuilt(table), not table.shelved_because
        # A new revision has clients draw the position again.
        state = replace(fresh.committed, revision=ledger.new_revision())
        if was_running and fresh.plugin:
            state = replace(state, clocks=table.committed.clocks)
        table.committed = table.pending = state
        table.spec, table.plugin = fresh.spec, fresh.plugin
        table.shelved_because = fresh.shelved_because
        ledger.status_changes.publish(table)
        ledger.commits.publish(table)
        if was_running and not table.plugin:
            newly_shelved.append(table)
    return newly_shelved
