"""Erases a person from a database, and from every copy of it in the data folder."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from kaboard.api import KaboardError
from kaboard.classroom.cards import without_cards
from kaboard.core.erasure import Erasure
from kaboard.core.people.accounts import Traces
from kaboard.core.people.names import name_key
from kaboard.core.runtime import Purged
from kaboard.store import people, tournaments
from kaboard.store.database import (
    bundled_migrations,
    connect,
    copy_database,
    format_version,
    origin_of,
    sync_folder,
    upgrade,
)
from kaboard.store.folder import DataFolder
from kaboard.store.people import SqlitePeople
from kaboard.store.writer import Writer, write

_BY_NAME = {
    "ratings": "name",
    "sanctions": "target",
    "ignoring": "name_key",
    "former_names": "name_key",
}
"""The tables that refer to people by name rather than by id, and the column that does."""


class _NothingToErase(Exception):
    """An older format is left as it is, so that an older kaboard can still open it."""


@write.register
def _erase(erasure: Erasure, database: sqlite3.Connection) -> None:
    for player_id in erasure.traces.ids:
        people.erase(database, player_id)
        tournaments.erase(database, player_id)
    archive = SqlitePeople(database)
    keys = {key for key in erasure.traces.keys if archive.registered_account(key) is None}
    for table, column in _BY_NAME.items():
        names = database.execute(f"SELECT DISTINCT {column} FROM {table}").fetchall()
        theirs = [(name,) for (name,) in names if name_key(name) in keys]
        database.executemany(f"DELETE FROM {table} WHERE {column} = ?", theirs)
    # A seat may have been kept for the name at a time when nobody had it.
    query = "SELECT number, reserved FROM tables WHERE instr(reserved, ?) AND json_valid(reserved)"
    for number, reserved in database.execute(query, ('"',)).fetchall():
        before = json.loads(reserved)
        after = ["(erased)" if name and name_key(name) in keys else name for name in before]
        if after != before:
            row = json.dumps(after), number
            database.execute("UPDATE tables SET reserved = ? WHERE number = ?", row)


def erase_from_copies(folder: DataFolder, traces: Traces) -> Purged:
    """A file that can't be cleaned doesn't keep the others from it."""
    count, problems = 0, []
    for left_by_a_crash in (*folder.copies(".cleaned"), *folder.copies("*.part")):
        left_by_a_crash.unlink()
    with folder.open_for_reading() as live:
        for file in folder.copies():
            try:
                count += _erase_from_copy(file, traces, live)
            except (OSError, sqlite3.Error, KaboardError) as error:
                problems.append(_problem(file, error))
    # SQLite can't open a log whose database has gone, and only the host knows where that went.
    lone_logs = [log for log in folder.copies("-wal") if not log.with_suffix(".db").exists()]
    problems += [f"{log} may hold the name. Delete it." for log in lone_logs]
    for file in sorted(folder.path.glob("cards*.html")):
        try:
            count += _erase_from_cards(file, traces)
        except (OSError, ValueError) as error:
            problems.append(_problem(file, error))
    return Purged(count, problems)


def compact(writer: Writer) -> list[str]:
    """Clear the database's own free space. Returns a sentence if that fails."""
    try:
        writer.compact()
    except sqlite3.Error as error:
        return [f"The database's free space could not be cleared ({error}). Erase the name again."]
    return []


def _erase_from_copy(file: Path, traces: Traces, live: sqlite3.Connection) -> bool:
    """Returns whether it held the person. The file is replaced whole, or not at all."""
    changes = 0

    def erase(copy: sqlite3.Connection) -> None:
        nonlocal changes
        migrations = bundled_migrations()
        version = format_version(copy, file, len(migrations))
        upgrade(copy, version, migrations)
        before = copy.total_changes
        with copy:
            copy.execute("BEGIN")
            _erase(Erasure(_traces_in(copy, traces, live)), copy)
        changes = copy.total_changes - before
        if version < len(migrations) and not changes:
            raise _NothingToErase
        copy.execute("VACUUM")

    try:
        with closing(connect(file)) as source:
            copy_database(source, cleaned := file.with_name(f"{file.name}.cleaned"), erase)
    except _NothingToErase:
        return False
    cleaned.replace(file)  # closing the source has deleted any log that was beside it
    sync_folder(file.parent)
    return changes > 0


def _traces_in(copy: sqlite3.Connection, traces: Traces, live: sqlite3.Connection) -> Traces:
    """Ids mean the same only in a backup of the same database, so others are searched by name."""
    found = [SqlitePeople(copy).traces(key) for key in traces.keys]
    ids = frozenset().union(*(each.ids for each in found))
    if origin_of(copy).database_id == origin_of(live).database_id:
        namesakes = {member.account.id for member in SqlitePeople(live).members()}
        found = [each for each in found if each.ids.isdisjoint(namesakes)]
        ids = (ids - namesakes) | traces.ids
    return Traces(ids, traces.keys.union(*(each.keys for each in found)))


def _erase_from_cards(file: Path, traces: Traces) -> bool:
    page = file.read_text("utf-8")
    if (rest := without_cards(page, lambda name: name_key(name) in traces.keys)) != page:
        file.write_text(rest, "utf-8")
    return rest != page


def _problem(file: Path, error: Exception) -> str:
    reason = getattr(error, "strerror", None) or error
    return f"{file} could not be cleaned ({reason}). Delete it, or erase the name again later."
