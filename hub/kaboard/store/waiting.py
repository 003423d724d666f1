"""What waits for people, in the database: endings that they missed, and their absences."""

import sqlite3

from kaboard.core.people.absences import Absence, Uptime
from kaboard.core.tables.inbox import RESULTS_KEPT, Ending
from kaboard.store.writer import write


class SqliteWaiting:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def missed_endings(self, player_id: int) -> list[tuple[int, str]]:
        query = "SELECT number, game FROM missed_endings JOIN tables ON number = table_number"
        return self._database.execute(f"{query} WHERE player_id = ?", (player_id,)).fetchall()

    def uptime(self) -> float:
        return float(self._database.execute("SELECT seconds FROM uptime").fetchall()[0][0])

    def absences(self) -> dict[int, float]:
        return dict(self._database.execute("SELECT player_id, since FROM absences").fetchall())


@write.register
def _(ending: Ending, database: sqlite3.Connection) -> None:
    row = (ending.player_id, ending.table)
    if ending.is_seen:
        database.execute("DELETE FROM missed_endings WHERE player_id = ? AND table_number = ?", row)
        return
    database.execute("INSERT OR IGNORE INTO missed_endings VALUES (?, ?)", row)
    database.execute(
        "DELETE FROM missed_endings WHERE player_id = :id AND table_number <= ("
        " SELECT table_number FROM missed_endings WHERE player_id = :id"
        " ORDER BY table_number DESC LIMIT 1 OFFSET :kept)",
        {"id": ending.player_id, "kept": RESULTS_KEPT},
    )


@write.register
def _(uptime: Uptime, database: sqlite3.Connection) -> None:
    database.execute("UPDATE uptime SET seconds = ?", uptime)


@write.register
def _(absence: Absence, database: sqlite3.Connection) -> None:
    if absence.since is None:
        database.execute("DELETE FROM absences WHERE player_id = ?", (absence.player_id,))
    else:
        database.execute("INSERT OR REPLACE INTO absences VALUES (?, ?)", absence)
        write(Uptime(absence.since), database)
