"""A whole hub that is quick enough to make afresh for each input."""

import logging
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

from kaboard.core.runtime import Purged
from kaboard.store.archive import SqliteArchive
from kaboard.store.database import bundled_migrations, migrate
from kaboard.store.writer import Writer
from tests.support.local_hub import LocalHub

RESUME_CODE = "abcd2345"
CONSOLE_KEY = "0123abcd"


class _MemoryFolder:
    def __init__(self):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
            migrate(database, Path("memory"), bundled_migrations())
            self._empty = database.serialize()

    @contextmanager
    def open_for_hub(self, **settings):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
            database.deserialize(self._empty)
            yield SqliteArchive(database), Writer(database, **settings)


_FOLDER = _MemoryFolder()


class _Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.texts = []

    def emit(self, record):
        self.texts.append(self.format(record))


@contextmanager
def memory_hub():
    """The hub survives an exception by logging it, so here a logged error is a failure."""
    complaints = _Complaints()
    with (
        mock.patch.object(logging.root, "handlers", [complaints]),
        mock.patch("tests.support.local_hub.DataFolder", lambda path: _FOLDER),
        mock.patch("tests.support.local_hub.erase_from_copies", lambda *_: Purged(0, [])),
        # No fuzzer would guess a random code, or wait for a password's real hash.
        mock.patch("kaboard.core.people.accounts.new_resume_code", lambda: RESUME_CODE),
        mock.patch("kaboard.core.people.console_keys.secrets", token_hex=lambda size: CONSOLE_KEY),
        mock.patch("kaboard.core.people.accounts._SCRYPT_COST", (16, 1, 1)),
        LocalHub(None) as hub,
    ):
        hub.hub.addresses["web"] = [("127.0.0.1", 7780)]  # the command `share` shows it
        yield hub
    assert not complaints.texts, complaints.texts[0]
