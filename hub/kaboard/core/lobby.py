"""The tables that are in memory, and the names that they keep taken."""

import logging
from collections import OrderedDict
from dataclasses import replace
from typing import Any

from kaboard.api import Game
from kaboard.api.option import complete_options
from kaboard.core.clock import TimeControl
from kaboard.core.events import StoredTable, TableSpec
from kaboard.core.players import Player, Roster
from kaboard.core.runtime import Archive, Runtime
from kaboard.core.state import empty_state, rebuild
from kaboard.core.table import Table
from kaboard.registry import Registry
from kaboard.wire import Refusal

RECENTLY_FINISHED = 128
"""Kept for the requests that follow a game's end. Older ones are read back from the archive."""

log = logging.getLogger(__name__)


class Lobby:
    def __init__(
        self, registry: Registry, archive: Archive, roster: Roster, runtime: Runtime
    ) -> None:
        self._registry = registry
        self._archive = archive
        self._roster = roster
        self._runtime = runtime
        self._last_number = archive.last_table_number()
        self.unfinished: dict[int, Table] = {}
        self.open: dict[int, Table] = {}
        """Those with a free seat, in their pending state or their committed one."""
        self.shelved: dict[int, Table] = {}
        """Unfinished games that this hub can't run. They wait for their plugin to come back."""
        self._finished: OrderedDict[int, Table] = OrderedDict()
        for stored in archive.unfinished_tables():
            table = self._load(stored)
            if table.shelved_because:
                log.warning("%s", table.shelved_because)
            self.refile(table)

    def find(self, number: int, *, even_shelved: bool = False) -> Table:
        table = self.unfinished.get(number) or self.shelved.get(number) or self._recall(number)
        if table is None or not table.committed_events:
            raise Refusal("not_found", f"there is no table {number}")
        if table.shelved_because and not even_shelved:
            raise Refusal("not_found", table.shelved_because)
        return table

    def game_at(self, number: int) -> str | None:
        table = self.unfinished.get(number) or self._finished.get(number)
        return table.spec.game if table else None

    def new_table(
        self,
        game: Game,
        options: dict[str, Any],
        clock: TimeControl | None,
        reserved: dict[int, str],
    ) -> Table:
        """A table that isn't in the lobby until `refile` is called on it."""
        teams = tuple(tuple(team) for team in game.teams(options))
        kept = tuple(reserved.get(seat) for seat in range(sum(map(len, teams))))
        self._last_number += 1
        now = self._runtime.calendar_time()
        spec = TableSpec(
            self._last_number, game.name, game.rules_version, options, teams, clock, kept, now
        )
        state = empty_state(spec)
        return Table(spec, game, state, state, 0, 0, now)

    def refile(self, table: Table) -> None:
        """Bring the lobby up to date after a table's seats or status have changed."""
        number, pending, committed = table.spec.number, table.pending, table.committed
        alive = table.pending_events > 0 and not committed.finished
        _file(self.shelved if table.shelved_because else self.unfinished, table, alive)
        is_open = "open" in (pending.status, committed.status)
        _file(self.open, table, alive and is_open and not table.shelved_because)
        if committed.finished:
            self._remember(table)
        holders = frozenset(pending.people.keys() | committed.people.keys() if alive else ())
        for player_id in holders - table.holders:
            self._player(player_id).tables.add(number)
        for player_id in table.holders - holders:
            player = self._roster.by_id[player_id]
            player.tables.discard(number)
            self._roster.forget_if_idle(player)
        table.holders = holders

    def _player(self, player_id: int) -> Player:
        return self._roster.by_id.get(player_id) or self._roster.add(
            Player(self._archive.account(player_id), self._runtime.now())
        )

    def _recall(self, number: int) -> Table | None:
        table = self._finished.get(number)
        if table is None and (stored := self._archive.table(number)) is not None:
            table = self._load(stored)
            self._remember(table)
        return table

    def _remember(self, table: Table) -> None:
        self._finished[table.spec.number] = table
        if len(self._finished) > RECENTLY_FINISHED:
            self._finished.popitem(last=False)

    def _load(self, stored: StoredTable) -> Table:
        spec, count = stored.spec, len(stored.events)
        game = self._registry.games.get(spec.game)
        if game is None:
            problem = "its plugin is not installed"
        elif game.rules_version != spec.rules_version:
            problem = f"it has rules version {spec.rules_version}, not {game.rules_version}"
        else:
            try:
                # A later version of the plugin may have more options.
                spec = replace(spec, options=complete_options(game.options, spec.options))
                state = rebuild(stored._replace(spec=spec), game)
                return Table(spec, game, state, state, count, count, stored.changed_at)
            except (Exception, SystemExit) as error:
                problem = f"its plugin can't replay it: {error!r}"
        state = rebuild(stored, None)
        because = f"table {spec.number} ({spec.game}) is kept but can't be opened: {problem}"
        return Table(spec, None, state, state, count, count, stored.changed_at, because)


def _file(index: dict[int, Table], table: Table, belongs: bool) -> None:
    if belongs:
        index[table.spec.number] = table
    else:
        index.pop(table.spec.number, None)
