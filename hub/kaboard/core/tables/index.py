"""The tables that are in memory: every unfinished one, and some that have just finished."""

import logging
from collections import OrderedDict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

import msgspec

from kaboard.core.archive import Archive
from kaboard.core.people.roster import Player, Roster
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import StoredTable, TableSpec
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.replay import replaying
from kaboard.core.tables.state import empty_state
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.protocol.errors import Refusal
from kaboard.registry import Registry

RECENT_PLIES = 5000
"""Finished games stay in memory up to this many moves in all, since requests for them follow."""
_PLIES_PER_TABLE = 10
"""A table itself takes about as much memory as this many moves."""

log = logging.getLogger(__name__)


class TableIndex:
    def __init__(
        self,
        registry: Registry,
        archive: Archive,
        roster: Roster,
        ledger: Ledger,
        runtime: Runtime,
    ) -> None:
        self._registry = registry
        self._archive = archive
        self._roster = roster
        self._runtime = runtime
        self._ledger = ledger
        self._last_number = archive.last_table_number()
        self.unfinished: dict[int, Table] = {}
        self.open: dict[int, Table] = {}
        """The tables with a free seat, in their pending state or their committed one."""
        self.suspended: dict[int, Table] = {}
        """Unfinished games that this hub can't run. They wait for their plugin to come back."""
        self._recent: OrderedDict[int, Table] = OrderedDict()
        self._recent_plies = 0
        ledger.status_changes.subscribe(self.refile)
        roster.renames.subscribe(self._rename)
        for stored in archive.unfinished_tables():
            table = next(filter(None, self._replaying(stored)))
            if table.suspended_because:
                log.warning("%s", table.suspended_because)
            self.refile(table)

    def at_hand(self, number: int) -> Table | None:
        """The table, if it can be played or shown and is in memory. Otherwise `fetch` it."""
        table = self.unfinished.get(number) or self._recent.get(number)
        return table if table and table.committed_events and table.plugin else None

    async def fetch(self, number: int, *, even_suspended: bool = False) -> Table:
        table = self._in_memory(number) or await self._recall(number)
        if table is None or not table.committed_events:
            raise Refusal("not_found", f"there is no table {number}")
        if table.suspended_because and not even_suspended:
            raise Refusal("not_found", table.suspended_because)
        return table

    def tables_of(self, player_id: int) -> list[Table]:
        """The unfinished ones that a player sits at and that can be shown, oldest first."""
        player = self._roster.by_id.get(player_id)
        return [*filter(None, map(self.at_hand, sorted(player.tables if player else ())))]

    def suspended_tables_of(self, player_id: int) -> list[Table]:
        return [table for table in self.suspended.values() if player_id in table.committed.people]

    def game_at(self, number: int) -> str | None:
        table = self._in_memory(number)
        return table.spec.terms.game if table else None

    def new_table(
        self, terms: Terms, reserved: Mapping[int, str], invited: Mapping[int, int]
    ) -> Table:
        """A table that isn't in the index until `refile` is called on it."""
        game = self._registry.games[terms.game]
        terms = terms.completed(game)
        teams = tuple(map(tuple, game.teams(terms.options)))
        kept = tuple(reserved.get(seat) for seat in range(sum(map(len, teams))))
        self._last_number += 1
        now = self._runtime.calendar_time()
        tokens = {seat: f"{self._ledger.dice.getrandbits(64):016x}" for seat in reserved}
        spec = TableSpec(
            self._last_number, terms, game.rules_version, teams, kept, now, invited, tokens
        )
        state = empty_state(spec)
        return Table(spec, game, state, state, 0, 0, now)

    def refile(self, table: Table) -> None:
        """Bring the index up to date after a table's seats or status have changed."""
        number, pending, committed = table.spec.number, table.pending, table.committed
        alive = table.pending_events > 0 and not committed.finished
        _file(self.unfinished, table, alive and not table.suspended_because)
        _file(self.suspended, table, alive and bool(table.suspended_because))
        is_open = "open" in (pending.status, committed.status)
        _file(self.open, table, alive and is_open and not table.suspended_because)
        if committed.finished:
            self._remember(table)
        holders = frozenset(pending.people.keys() | committed.people.keys() if alive else ())
        for player_id in holders - table.holders:
            self._roster.player(player_id).tables.add(number)
        for player_id in table.holders - holders:
            self._roster.unseat(player_id, number)
        table.holders = holders

    def reload(self, games: Collection[str]) -> list[Table]:
        """Replay each table of these games by its plugin as it is now. None may be pending.

        It returns those that this has suspended.
        """
        self.forget_finished()
        tables = [*self.unfinished.values(), *self.suspended.values()]
        running = [table for table in tables if table.plugin]
        for table in tables:
            if table.spec.terms.game in games:
                self._reload(table)
        return [table for table in running if not table.plugin]

    def forget_finished(self) -> None:
        self._recent.clear()
        self._recent_plies = 0

    def _reload(self, table: Table) -> None:
        stored = self._archive.table(table.spec.number)
        assert stored is not None, "a table with nothing pending is in the archive"
        fresh = next(filter(None, self._replaying(stored)))
        clocks = (table if table.plugin and fresh.plugin else fresh).committed.clocks
        # A new revision has clients draw the position again.
        revision = self._ledger.new_revision()
        state = msgspec.structs.replace(fresh.committed, revision=revision, clocks=clocks)
        table.committed = table.pending = state
        table.spec, table.plugin = fresh.spec, fresh.plugin
        table.suspended_because = fresh.suspended_because
        self._ledger.status_changes.publish(table)
        self._ledger.commits.publish(table)

    def _rename(self, player: Player, _old_name: str) -> None:
        """The tables in memory hold names, where the archive has only ids."""
        player_id, name = player.account.id, player.account.name
        self.forget_finished()
        for table in [*self.unfinished.values(), *self.suspended.values()]:
            spec, state = table.spec, table.pending
            kept = [seat for seat, invited in spec.invited.items() if invited == player_id]
            if kept:
                names = [name if seat in kept else old for seat, old in enumerate(spec.reserved)]
                table.spec = replace(spec, reserved=names)
            seats = [it for it in state.sitters if it and it.player_id == player_id]
            if seats and not state.finished:
                self._ledger.note(table, *(seated._replace(name=name) for seated in seats))

    def _in_memory(self, number: int) -> Table | None:
        return self.unfinished.get(number) or self._recent.get(number) or self.suspended.get(number)

    async def _recall(self, number: int) -> Table | None:
        stored = self._archive.table(number)
        for table in self._replaying(stored) if stored else ():
            if table is not None:
                return self._remember(table)
            await self._runtime.give_way()
        return None

    def _replaying(self, stored: StoredTable) -> Iterator[Table | None]:
        return replaying(stored, self._registry.games.get(stored.spec.terms.game))

    def _remember(self, table: Table) -> Table:
        if (known := self._recent.get(table.spec.number)) is not None:
            return known
        self._recent[table.spec.number] = table
        self._recent_plies += _weight(table)
        while self._recent_plies > RECENT_PLIES and len(self._recent) > 1:
            self._recent_plies -= _weight(self._recent.popitem(last=False)[1])
        return table


def _weight(table: Table) -> int:
    return _PLIES_PER_TABLE + table.committed.ply


def _file(index: dict[int, Table], table: Table, belongs: bool) -> None:
    if belongs:
        index[table.spec.number] = table
    else:
        index.pop(table.spec.number, None)
