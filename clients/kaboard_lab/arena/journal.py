"""A run's memory on disk. SQLite makes each entry whole, and keeps a second run out."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kaboard import KaboardError
from kaboard_lab.arena.job import Outcome, Usage

_SETUP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS run (plan TEXT NOT NULL, seed TEXT NOT NULL, finished INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS games (label TEXT PRIMARY KEY, outcome TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS entrants (name TEXT PRIMARY KEY, version TEXT NOT NULL);
COMMIT;
"""


class InUse(KaboardError):
    pass


class Version(NamedTuple):
    code: str
    data: str | None
    """None while the bot may be changing its own files."""

    def differs_from(self, later: "Version") -> bool:
        return self.code != later.code or self.data not in (None, later.data)


class Entry(NamedTuple):
    number: int
    label: str
    players: list[str]
    outcome: Outcome


class RunJournal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._database = sqlite3.connect(folder / "journal.db", timeout=0, isolation_level=None)
            try:
                self._database.executescript(_SETUP)
            except sqlite3.Error:
                self.close()
                raise

    @property
    def plan(self) -> str | None:
        """What the run was asked to do, or None before `begin`."""
        return next((plan for (plan,) in self._query("SELECT plan FROM run")), None)

    @property
    def seed(self) -> int:
        return int(self._query("SELECT seed FROM run")[0][0])

    @property
    def finished(self) -> bool:
        return bool(self._query("SELECT 1 FROM run WHERE finished"))

    def begin(self, plan: str, seed: int) -> None:
        """Forget any earlier run."""
        self._query("DELETE FROM games")
        self._query("DELETE FROM entrants")
        self._query(
            "REPLACE INTO run (rowid, plan, seed, finished) VALUES (1, ?, ?, 0)", plan, str(seed)
        )

    def entrants(self) -> dict[str, Version]:
        """All who have ever played in the run."""
        rows = self._query("SELECT name, version FROM entrants")
        return {name: Version(*json.loads(version)) for name, version in rows}

    def entrant_names(self) -> list[str]:
        """Also of a run in another format."""
        return [name for (name,) in self._query("SELECT name FROM entrants")]

    def enrol(self, name: str, version: Version) -> None:
        self._query("REPLACE INTO entrants VALUES (?, ?)", name, json.dumps(version))

    def add(self, key: str, entry: Entry) -> None:
        data = json.dumps([key, entry.number, entry.players, vars(entry.outcome)])
        self._query("INSERT INTO games VALUES (?, ?)", entry.label, data)

    def remove(self, label: str) -> None:
        self._query("DELETE FROM games WHERE label = ?", label)

    def labels(self) -> list[str]:
        return [label for (label,) in self._query("SELECT label FROM games")]

    def entries(self) -> dict[str, Entry]:
        """The games that were played, by their keys."""
        entries = {}
        for label, data in self._query("SELECT label, outcome FROM games"):
            key, number, players, fields = json.loads(data)
            fields["usage"] = [Usage(*usage) for usage in fields["usage"]]
            entries[key] = Entry(number, label, players, Outcome(**fields))
        return entries

    def finish(self) -> None:
        self._query("UPDATE run SET finished = 1")

    def close(self) -> None:
        self._database.close()

    def _query(self, statement: str, *values: str) -> list[Any]:
        with self._explained():
            return self._database.execute(statement, values).fetchall()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(f"another run is using {self.folder}") from None
            raise KaboardError(f"{self.folder / 'journal.db'}: {error}") from None
