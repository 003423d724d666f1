"""The tables that are in memory, and the names that they keep taken."""

import logging
from collections import OrderedDict
from collections.abc import Iterator, Mapping

from kaboard.core.archive import Archive
from kaboard.core.people.roster import Roster
from kaboard.core.runtime import Runtime
from kaboard.core.tables.events import StoredTable, TableSpec
from kaboard.core.tables.ledger import Ledger
from kaboard.core.tables.rebuilding import rebuilding
from kaboard.core.tables.showing import Seal
from kaboard.core.tables.state import empty_state
from kaboard.core.tables.table import Table
from kaboard.core.tables.terms import Terms
from kaboard.protocol.errors import Refusal
from kaboard.registry import Registry

RECENT_PLIES = 5000
"""How much of the finished games is kept for the requests that follow their ends."""
_PLIES_PER_TABLE = 10
"""What a table weighs besides its moves."""

log = logging.getLogger(__name__)


class Lobby:
    def __init__(
        self,
        registry: Registry,
        archive: Archive,
        roster: Roster,
        ledger: Ledger,
        runtime: Runtime,
        seal: Seal,
    ) -> None:
        self._registry = registry
        self._archive = archive
        self._roster = roster
        self._runtime = runtime
        self._seal = seal
        self._last_number = archive.last_table_number()
        self.unfinished: dict[int, Table] = {}
        self.open: dict[int, Table] = {}
        """Those with a free seat, in their pending state or their committed one."""
        self.shelved: dict[int, Table] = {}
        """Unfinished games that this hub can't run. They wait for their plugin to come back."""
        self._recent: OrderedDict[int, Table] = OrderedDict()
        self._recent_plies = 0
        ledger.status_changes.subscribe(self.refile)
        for stored in archive.unfinished_tables():
            table = next(filter(None, self._rebuilding(stored)))
            if table.shelved_because:
                log.warning("%s", table.shelved_because)
            self.refile(table)

    def at_hand(self, number: int) -> Table | None:
        """The table, if it can be played or shown and is in memory. Otherwise `fetch` it."""
        table = self.unfinished.get(number) or self._recent.get(number)
        return table if table and table.committed_events and table.plugin else None

    async def fetch(self, number: int, *, even_shelved: bool = False) -> Table:
        table = self._in_memory(number) or await self._recall(number)
        if table is None or not table.committed_events:
            raise Refusal("not_found", f"there is no table {number}")
        if table.shelved_because and not even_shelved:
            raise Refusal("not_found", table.shelved_because)
        return table

    def tables_of(self, player_id: int) -> list[Table]:
        """The unfinished ones that a player sits at and that can be shown, oldest first."""
        player = self._roster.by_id.get(player_id)
        return [*filter(None, map(self.at_hand, sorted(player.tables if player else ())))]

    def shelved_tables_of(self, player_id: int) -> list[Table]:
        return [table for table in self.shelved.values() if player_id in table.committed.people]

    def game_at(self, number: int) -> str | None:
        table = self._in_memory(number)
        return table.spec.terms.game if table else None

    def new_table(
        self, terms: Terms, reserved: Mapping[int, str], invited: Mapping[int, int]
    ) -> Table:
        """A table that isn't in the lobby until `refile` is called on it."""
        game = self._registry.games[terms.game]
        terms = terms.completed(game)
        teams = tuple(map(tuple, game.teams(terms.options)))
        kept = tuple(reserved.get(seat) for seat in range(sum(map(len, teams))))
        self._last_number += 1
        now = self._runtime.calendar_time()
        spec = TableSpec(self._last_number, terms, game.rules_version, teams, kept, now, invited)
        state = empty_state(spec)
        return Table(spec, game, state, state, 0, 0, now)

    def refile(self, table: Table) -> None:
        """Bring the lobby up to date after a table's seats or status have changed."""
        number, pending, committed = table.spec.number, table.pending, table.committed
        alive = table.pending_events > 0 and not committed.finished
        _file(self.unfinished, table, alive and not table.shelved_because)
        _file(self.shelved, table, alive and bool(table.shelved_because))
        is_open = "open" in (pending.status, committed.status)
        _file(self.open, table, alive and is_open and not table.shelved_because)
        if committed.finished:
            self._remember(table)
        holders = frozenset(pending.people.keys() | committed.people.keys() if alive else ())
        for player_id in holders - table.holders:
            self._roster.player(player_id).tables.add(number)
        for player_id in table.holders - holders:
            self._roster.unseat(player_id, number)
        table.holders = holders

    def rebuilt(self, table: Table) -> Table:
        """A copy, replayed from the archive by the plugin as it is now."""
        stored = self._archive.table(table.spec.number)
        assert stored is not None, "only a committed table can be rebuilt"
        return next(filter(None, self._rebuilding(stored)))

    def forget_finished(self) -> None:
        self._recent.clear()
        self._recent_plies = 0

    def _in_memory(self, number: int) -> Table | None:
        return self.unfinished.get(number) or self._recent.get(number) or self.shelved.get(number)

    async def _recall(self, number: int) -> Table | None:
        stored = self._archive.table(number)
        for table in self._rebuilding(stored) if stored else ():
            if table is not None:
                return self._remember(table)
            await self._runtime.give_way()
        return None

    def _rebuilding(self, stored: StoredTable) -> Iterator[Table | None]:
        return rebuilding(stored, self._registry.games.get(stored.spec.terms.game), self._seal)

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
