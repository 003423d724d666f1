"""All that can be read of the database. Each feature's module reads and writes its own rows."""

import sqlite3
from collections.abc import Mapping

from kaboard.store.people import SqlitePeople
from kaboard.store.tables import SqliteTables
from kaboard.store.tournaments import SqliteTournaments


class SqliteArchive(SqliteTables, SqlitePeople):
    def __init__(
        self, database: sqlite3.Connection, suspended: Mapping[int, str] | None = None
    ) -> None:
        super().__init__(database, suspended)
        self.tournaments = SqliteTournaments(database)

    def is_empty(self) -> bool:
        """Whether it has no player and no tournament, and so no game."""
        return not self._rows("SELECT 1 FROM players UNION ALL SELECT 1 FROM tournaments LIMIT 1")
